"""Work out an answer's dialect: what a sample of it shows about how all of it is written."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from hanoi_core.errors import AmbiguousAnswer, quoted
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.names import PegsByName, peg_orders, unplaced_names, usual_names
from hanoi_core.reading.parsing import words
from hanoi_core.reading.parsing.words import DISK_WORDS, ORDINAL_ENDING, PEG_WORD, PEG_WORDS, SIDE
from hanoi_core.reading.text import plain

_SAMPLE_END = 6000
_WORD = re.compile(r"[左中右甲乙丙丁]|[a-z\u00df-\u1fff]+|\d+")
# A call's arguments, the "peg" of "pegA", an ordinal, a disk's letter.
_NO_EVIDENCE = re.compile(
    rf"\w\((?:[^(),\n]{{1,20}},){{3}}[^()\n]{{1,40}}\)|\b{PEG_WORD}(?=[a-z]\b)"
    rf"|\d(?:{ORDINAL_ENDING})\b"
    rf"|\b(?:{'|'.join(DISK_WORDS.split()[:4])}) \(?[a-z]\)?(?= from)"
)
_JOINED_LETTERS = re.compile(rf"\d:?(?!{ORDINAL_ENDING})([a-z])([a-z])\b")
_BARE_STACK = re.compile(r"^[ \t-]*(?:\d+ ?[:=] ?)?\[\d*\],? *$", re.MULTILINE)
_DRAWN_PEGS = re.compile(r"^(?=.*[|│] {2,}[|│])(?:[^\w\n]|[\d_])*+$", re.MULTILINE)
_MOVE_IN_WORDS = re.compile(rf"(?i)[a-z] ?>|[a-z\d)] ?(?:-+>|→)|\d[a-z][a-z]\b|\b{words.TO}\b")
DIGIT_WORD = re.compile(r"(?<![\w:])(?<!\d\.)(?:(\d{1,4}):)?(\d{2,9})(?![\w:]|\.\d)")
_COUNTING = re.compile(rf"\d+[.):] |(?:{words.STEP_WORD}|{words.MOVE_WORD}|#) ?\d+|\(\d+\)")


@dataclass(frozen=True)
class Dialect:
    """The habits of one answer that no single line can show."""

    names: frozenset[str]
    """The words and numbers that may be pegs."""
    joins_digits: bool = False
    """Whether it joins a disk and two numbered pegs into one word, such as `113`."""
    has_bare_stacks: bool = False
    """Whether a line such as `[2, 1]` is a peg's disks, and not a move."""
    has_drawings: bool = False
    """Whether a line of bars and numbers is a picture of the towers, and not a move."""


def dialect_of(puzzle: Puzzle, text: str) -> Dialect:
    """Return the text's dialect, judged by both ends, since a reply's answer mostly comes last."""
    if len(text) > 2 * _SAMPLE_END:
        text = f"{text[:_SAMPLE_END]}\n{text[-_SAMPLE_END:]}"
    lines = list(map(plain, dict.fromkeys(text.split("\n"))))
    sample, names = SIDE.sub(r"\1", "\n".join(lines)), usual_names(puzzle)
    if not puzzle.labels_given:
        if order := _words_for_pegs(puzzle, _NO_EVIDENCE.sub(" ", sample), lines):
            names = frozenset(filter(str.isdecimal, names)).union(order)
        # As in "1KL 2KM 1LM", so that the verdict can say which name is not known.
        joined = _JOINED_LETTERS.findall(sample)
        if len(joined) > 2 and len(letters := set(chain(*joined))) <= puzzle.pegs:
            names |= letters
    return Dialect(
        names,
        joins_digits=puzzle.labels_given and _joins_digits(sample, names),
        has_bare_stacks="[" in text and len(_BARE_STACK.findall(text)) > 1,
        has_drawings=len(_DRAWN_PEGS.findall(text)) > 1 and bool(_MOVE_IN_WORDS.search(text)),
    )


def _words_for_pegs(puzzle: Puzzle, sample: str, lines: Sequence[str]) -> PegsByName:
    """Return the order of words, such as `left`, `mid` and `right`, that names the pegs.

    It is empty unless they clearly outweigh the usual letters and numbers. Raise `AmbiguousAnswer`
    if the pegs seem to have names that no order knows. `names.py` defines orders.
    """
    uses = Counter(_WORD.findall(sample))
    uses.update(letter for pair in _JOINED_LETTERS.findall(sample) for letter in pair)

    def evidence(order: PegsByName) -> int:
        # The commonest peg is not counted: one word, such as "a" or "one", shows nothing.
        by_peg = Counter[int]()
        for name in order.keys() & uses.keys():
            by_peg[order[name]] += uses[name]
        return by_peg.total() - max(by_peg.values(), default=0)

    def is_complete(order: PegsByName) -> bool:
        return len({order[name] for name in order.keys() & uses.keys()}) > 2

    letters, *others, from_zero, from_one = peg_orders(puzzle)
    others = list(filter(is_complete, others)) or others or [letters]
    most = max(map(evidence, others))
    best = next(order for order in others if 2 * evidence(order) >= most)
    # Many of the numbers are disks, so they weigh less than a full set of names.
    numbers = max(evidence(from_zero), evidence(from_one)) * (1 / 4 if is_complete(best) else 2)
    if evidence(best) > max(2 * evidence(letters), numbers):
        return best
    if not evidence(letters) and (unknown := _unknown_names(lines, puzzle.pegs)):
        raise unplaced_names(unknown)
    return {}


def _unknown_names(lines: Sequence[str], pegs: int) -> set[str]:
    """Return the words that vary in two places of lines that are otherwise alike.

    For `red to blue`, `red to green` and `blue to green`, these are the three colours. The set is
    empty unless they could be the pegs.
    """
    rows = list(filter(None, map(_WORD.findall, lines)))
    if len(rows) < 3 or len(set(map(len, rows))) > 1:
        return set()
    columns = [set(column) for column in zip(*rows, strict=True) if column[0].isalpha()]
    varying = [column for column in columns if len(column) > 1]
    names = set[str]().union(*varying) - {"d", *PEG_WORDS.split()}
    return names if len(varying) == 2 and varying[0] & varying[1] and len(names) <= pegs else set()


def _joins_digits(sample: str, names: frozenset[str]) -> bool:
    """Return whether most of the sample's numbers split into moves, as `113` does."""
    if not any(map(str.isdecimal, names)):
        return False
    sample = _COUNTING.sub(" ", sample)
    words = [found[0] for found in DIGIT_WORD.finditer(sample)]
    move_count = sum(next(_splits(word, names), None) is not None for word in words)
    number_count = len(re.findall(r"\d+(?::\d+)?", sample))
    # With several moves, exactly half is enough.
    return 2 * move_count >= number_count if move_count > 1 else 2 * move_count > number_count


def _splits(word: str, names: frozenset[str]) -> Iterator[tuple[str, str, str]]:
    """Yield each way to read digits as a disk, which may be left out, and two pegs.

    With the pegs 1, 2 and 3, both `213` and `2:13` give ("2", "1", "3"). A peg's name never splits.
    """
    if word in names:
        return
    disk, colon, digits = word.rpartition(":")
    for begin in range(1 if colon else len(digits) - 1):
        for cut in range(begin + 1, len(digits)):
            if digits[begin:cut] in names and digits[cut:] in names:
                yield disk or digits[:begin], digits[begin:cut], digits[cut:]


@lru_cache(4096)
def digits_apart(word: str, names: frozenset[str], disks: int) -> str:
    """Spell out `113` as `disk 1 1 > 3;`. A number that is no move stays as it is.

    Raise `AmbiguousAnswer` if it splits into more than one possible move.
    """
    splits = list(_splits(word, names))
    possible = [s for s in splits if s[1] != s[2] and (not s[0] or 0 < int(s[0]) <= disks)]
    if len(possible) > 1:
        detail = "splits into disk and pegs in more than one way; put spaces between them"
        raise AmbiguousAnswer("moves", f"{quoted(word)} {detail}")
    if not splits:
        return word
    disk, source, target = (possible or splits)[0]
    return f"disk {disk} {source} > {target};" if disk else f" {source} > {target};"
