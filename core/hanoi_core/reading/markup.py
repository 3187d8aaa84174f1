"""Remove the markup of a model's reply: thinking, answer tags, LaTeX and pretty-printing.

Line numbers never change here, because what is removed leaves its line ends behind.
"""

import re

from hanoi_core.budget import Budget

_THINK_TAG = re.compile(r"<(/?)think(?:ing)?>", re.IGNORECASE)
_ANSWER_TAG = re.compile(r"<(/?)answer>", re.IGNORECASE)
_LATEX_REPLACEMENTS = [
    (re.compile(r"\\(?:text\w{0,2}|math\w{2}|operatorname)\{([^{}]{0,200})\}"), r"\1"),
    (re.compile(r"\\(?:to|mapsto|(?:long)?[rR]ightarrow)\b"), "->"),
    (re.compile(r"\\[lcv]?dots\b"), "..."),
    (re.compile(r"\\(?:begin|end)\{[\w*]{1,20}\}(?:\{[lcr| ]{1,20}\})?"), ""),
    (re.compile(r"\\(?:left|right|[bB]ig{1,2}[lr]?|q?quad|hline)\b|\\[][(),;!\\ ]|[$&]"), " "),
    (re.compile(r"\\boxed\{([^{}]*+)\}?"), r" answer: \1"),
]
_LATEX_SIGN = re.compile(r"\\(?:boxed|text|math|begin|left|to\b|rightarrow|[][(])|\$")
_CELL = r"""\s{0,99}(?:-?\d{1,9}|"[^"\n]{1,32}"|'[^'\n]{1,32}'|[^\W\d]{1,32})\s{0,99}"""
_OPENS_AT_LINE_END = re.compile(r"[\[{,][ \t]{0,9}\n")
_SPREAD_MOVE = re.compile(
    rf"""\{{(?=\s{{0,99}}["'\w])[^{{}}\[\]]{{1,600}}\}}|\[{_CELL}(?:,{_CELL}){{1,2}}(?:,\s{{0,99}})?\]"""
)
_WHOLE_MOVE = re.compile(r"""\[\s*["'](?:\d+:?[^\W\d]{2}|[^"']*(?:>| to ))""")
_KEYS_ON_THEIR_OWN_LINES = re.compile(
    r"(?:(?:disk|from|to): ?[^\s:]{1,32} *\n +){1,2}(?:disk|from|to): ?[^\s:]{1,32} *$",
    re.MULTILINE,
)


def only_line_ends(text: str) -> str:
    """Return the text's line ends alone, to stand in for it and keep later line numbers."""
    return "\n" * text.count("\n")


def without_thinking(text: str, budget: Budget) -> str:
    """Return the text with its `<think>` and `<thinking>` blocks blanked.

    A block that is never closed runs to the end. One that was never opened runs from the start.
    """
    kept: list[str] = []
    begin, is_thinking = 0, False
    for tag in budget.charged(_THINK_TAG.finditer(text)):
        piece, closes = text[begin : tag.start()], bool(tag[1])
        kept.append(only_line_ends(piece) if is_thinking or (closes and not kept) else piece)
        begin, is_thinking = tag.end(), not closes
    rest = text[begin:]
    return "".join([*kept, only_line_ends(rest) if is_thinking else rest])


def last_answer_tags(text: str, budget: Budget) -> tuple[str, bool] | None:
    """Return what the last `<answer>` holds and whether it is closed, or None if there is none."""
    opened = closed = None
    for tag in budget.charged(_ANSWER_TAG.finditer(text)):
        if not tag[1]:
            opened, closed = tag.end(), None
        elif closed is None:
            closed = tag.start()
    if opened is None:
        return None
    return only_line_ends(text[:opened]) + text[opened:closed], closed is not None


def without_latex(text: str) -> str:
    """Return the text with common LaTeX commands spelled plainly, if it looks like LaTeX."""
    if ("\\" in text or "$" in text) and _LATEX_SIGN.search(text):
        for command, plainly in _LATEX_REPLACEMENTS:
            text = command.sub(plainly, text)
    return text


def on_its_first_line(move: re.Match[str]) -> str:
    """Return the matched move on one line, followed by the line ends that it had."""
    return move[0].replace("\n", " ") + only_line_ends(move[0])


def with_moves_on_one_line(text: str, budget: Budget) -> str:
    """Return the text with each pretty-printed move on the line where it opens.

    Such a move is a JSON list or object, or YAML keys, spread over lines. No other line moves.
    """
    if ":" in text and " to:" in text:
        text = _KEYS_ON_THEIR_OWN_LINES.sub(on_its_first_line, text)
    if not (("[" in text or "{" in text) and _OPENS_AT_LINE_END.search(text)):
        return text

    def joined(move: re.Match[str]) -> str:
        budget.charge(1)
        # A list of two or three whole moves, such as "1AC", keeps its lines.
        return move[0] if _WHOLE_MOVE.match(move[0]) else on_its_first_line(move)

    return _SPREAD_MOVE.sub(joined, text)
