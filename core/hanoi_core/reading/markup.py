"""What a model's reply has around its text. Line numbers never change here."""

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


def only_line_ends(text: str) -> str:
    return "\n" * text.count("\n")


def without_thinking(text: str, budget: Budget) -> str:
    """A block that is never closed runs to the end; one that was never opened, from the start."""
    kept: list[str] = []
    begin, is_thinking = 0, False
    for tag in budget.charged(_THINK_TAG.finditer(text)):
        piece, closes = text[begin : tag.start()], bool(tag[1])
        kept.append(only_line_ends(piece) if is_thinking or (closes and not kept) else piece)
        begin, is_thinking = tag.end(), not closes
    rest = text[begin:]
    return "".join([*kept, only_line_ends(rest) if is_thinking else rest])


def last_answer_tags(text: str, budget: Budget) -> tuple[str, bool] | None:
    """What the last `<answer>` holds, and whether it is closed."""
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
    if ("\\" in text or "$" in text) and _LATEX_SIGN.search(text):
        for command, plainly in _LATEX_REPLACEMENTS:
            text = command.sub(plainly, text)
    return text
