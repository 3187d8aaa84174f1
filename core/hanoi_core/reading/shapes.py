"""Moves in a form that nobody foresaw, in any language.

A program prints all its moves from one format string. So lines are grouped by their shape, and in
the shape that carries the moves, what varies is the data: two pegs, perhaps a disk, perhaps a
counter. The first peg is the source, unless a known word or an arrow says otherwise.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hanoi_core.errors import AmbiguousAnswer, quoted
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.names import WrittenMove, keys_of, unplaced_names, word_namings
from hanoi_core.reading.tokens import MOST_TOKENS, is_word

Tokens = Sequence[str]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BEFORE_SOURCE = _words(
    "from de del du desde da dal von vom van z ze fra från с со из от з 从 從 由 自"
)
_BEFORE_TARGET = _words(
    "to onto into vers sur hacia al para nach auf zu naar do na til till на в к 到 至"
)
_AFTER_SOURCE = _words("か 에서 से")
_AFTER_TARGET = _words("へ に 로 으로 पर")
_DISK_WORDS = _words(
    "disk disc ring plate d disco disque scheibe schijf dysk krążek "
    "диск кольцо 盘 盤 碟 第 원반 வட்டு"
)
_STEP_WORDS = _words("step move paso passo schritt zug étape coup шаг ход")
# A line with one of these is about the puzzle, or about a whole stack of disks.
_NOT_ONE_MOVE = _words("disks discs discos disques scheiben дисков диска hanoi")
_LEFT_ARROWS = ("<-", "<=", "<~", "←", "⇐", "⟵")
_RIGHT_ARROWS = (">", "→", "⇒", "⟶")


@dataclass(frozen=True)
class Shape:
    """A line's tokens, with None for those that vary, and which of those mean what."""

    pattern: tuple[str | None, ...]
    source: int
    target: int
    disk: int | None
    counter: int | None
    names: frozenset[str]

    def match(self, tokens: Tokens) -> Tokens | None:
        """The tokens that fit. A prompt may stand before them, on an answer's first line."""
        extra = len(tokens) - len(self.pattern)
        is_prompt = extra > 2 and not {":", "?"}.isdisjoint(tokens[extra - 2 : extra])
        if extra and not (is_prompt and not self._has_two_pegs(tokens[:extra])):
            return None
        own = tokens[extra:]
        fits = all(fixed in (None, token) for fixed, token in zip(self.pattern, own, strict=True))
        numbers = (own[column] for column in (self.disk, self.counter) if column is not None)
        return own if fits and all(map(_is_number, numbers)) else None

    def _has_two_pegs(self, tokens: Tokens) -> bool:
        return sum(token in self.names for token in tokens) > 1

    def move(self, tokens: Tokens) -> WrittenMove:
        disk = None if self.disk is None else int(tokens[self.disk])
        return WrittenMove(disk, tokens[self.source], tokens[self.target])

    def resembles(self, tokens: Tokens) -> bool:
        """Whether a line that does not match may be a spoiled one that should."""
        fixed = [token for token in self.pattern if token]
        telling = [token for token in fixed if is_word(token)] or fixed
        is_alike = 2 * sum(token in tokens for token in telling) > len(telling)
        has_words_of_its_own = any(
            is_word(t) and len(t) > 3 and t not in (*fixed, *self.names) for t in tokens
        )
        if self._has_two_pegs(tokens) and _NOT_ONE_MOVE.isdisjoint(tokens):
            return is_alike or self._ends_alike(tokens)
        return is_alike and not has_words_of_its_own and not self.names.isdisjoint(tokens)

    def _ends_alike(self, tokens: Tokens) -> bool:
        """From the first peg on."""
        ending = self.pattern[min(self.source, self.target) :]
        pairs = zip(reversed(ending), reversed(tokens), strict=False)
        return all(fixed in (None, token) for fixed, token in pairs)


def _is_number(token: str) -> bool:
    return token.isdecimal() and len(token) < 10


def grouped(lines: Iterable[Tokens], varies: Callable[[str], bool]) -> list[list[Tokens]]:
    """Lines that are equal but for numbers and the words that may vary; the largest group first."""
    groups: dict[Tokens, list[Tokens]] = defaultdict(list)
    for tokens in lines:
        if len(tokens) < MOST_TOKENS:
            key = tuple("0" if t.isdecimal() else "a" if varies(t) else t for t in tokens)
            groups[key].append(tokens)
    return sorted(groups.values(), key=len, reverse=True)


class ShapeFinder:
    """Works out what the columns of a group of lines mean, for one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._namings = list(map(keys_of, word_namings(puzzle)))
        if not puzzle.labels_given:
            self._namings.append(frozenset(map(str, range(puzzle.pegs + 1))))
        self.all_names = frozenset().union(*self._namings)

    def shape_of(self, lines: Sequence[Tokens]) -> Shape | None:
        """None if the lines are not moves. It raises if they are, but can be read in two ways."""
        columns = _Columns(lines)
        if not _NOT_ONE_MOVE.isdisjoint(lines[0]):
            return None
        candidates = [(columns.holding(names), names) for names in self._namings]
        pegs, names = max(candidates, key=lambda each: columns.promise(each[0]))
        return self._with_pegs(columns, pegs, names)

    def shape_with_other_names(self, lines: Sequence[Tokens]) -> Shape | None:
        """For lines whose pegs have names that are not the puzzle's."""
        columns = _Columns(lines)
        pegs = [column for column in columns.varying if is_word(lines[0][column])]
        names = frozenset(line[column] for line in lines for column in pegs)
        if len(pegs) != 2 or len(names) > self._puzzle.pegs or len(lines) < 3:
            return None
        if not self._puzzle.labels_given:
            raise unplaced_names(names)
        return self._with_pegs(columns, pegs, names)

    def _with_pegs(
        self, columns: "_Columns", pegs: list[int], names: frozenset[str]
    ) -> Shape | None:
        lines = columns.lines
        numbers = [c for c in range(len(lines[0])) if all(_is_number(line[c]) for line in lines)]
        # 第 stands before a step's number as well as before a disk's.
        counting = [c for c in numbers if len(numbers) > 1 and columns.word_before(c) == "第"]
        disks = (c for c in numbers if c not in filter(columns.counts, counting))
        disk = next((c for c in disks if columns.word_before(c) in _DISK_WORDS), None)
        counter = next((c for c in numbers if c != disk and columns.counts(c)), None)
        pegs = columns.two_of([column for column in pegs if column not in (disk, counter)])
        if len(pegs) != 2:
            if len(pegs) > 2 and set(pegs) <= set(numbers):
                raise _in_doubt(lines[0], "which of its numbers are the pegs")
            return None
        if not set(pegs) & set(columns.varying) and not columns.has_direction(*pegs):
            return None
        others = [c for c in numbers if c in columns.varying and c not in (*pegs, disk, counter)]
        if disk is None and others:
            small = [
                c for c in others if all(int(line[c]) <= self._puzzle.disks + 1 for line in lines)
            ]
            if len(small) != 1:
                raise _in_doubt(lines[0], "which of its numbers is the disk")
            (disk,) = small
        elif disk is None and len(lines) < 3:
            # So few lines cannot show that a number varies.
            disk = next((c for c in numbers if c not in (*pegs, counter)), None)
        free = {*pegs, *columns.varying, disk, counter}
        pattern = tuple(None if column in free else token for column, token in enumerate(lines[0]))
        source, target = pegs[::-1] if columns.is_backwards(*pegs) else pegs
        return Shape(pattern, source, target, disk, counter, names)


def _in_doubt(tokens: Tokens, what: str) -> AmbiguousAnswer:
    detail = (
        f"{quoted(' '.join(tokens))} does not show {what}; send the shape of a move as template"
    )
    return AmbiguousAnswer("template", detail)


class _Columns:
    """Lines of one shape, seen column by column."""

    def __init__(self, lines: Sequence[Tokens]) -> None:
        self.lines = lines
        self._values = list(zip(*lines, strict=True))
        self.varying = [
            column for column, values in enumerate(self._values) if len(set(values)) > 1
        ]

    def holding(self, names: frozenset[str]) -> list[int]:
        """A stray name in one line of many does not spoil a column."""
        least = len(self.lines) - len(self.lines) // 20 - (len(self.lines) > 10)
        return [
            c
            for c, values in enumerate(self._values)
            if sum(map(names.__contains__, values)) >= least
        ]

    def promise(self, pegs: list[int]) -> tuple[bool, bool, int]:
        """Columns that vary are likelier pegs than fixed ones, and words likelier than numbers."""
        varying = set(pegs) & set(self.varying)
        are_words = len(pegs) > 1 and is_word(self.lines[0][pegs[0]])
        return are_words and (bool(varying) or not self.varying), len(pegs) > 1, len(varying)

    def counts(self, column: int) -> bool:
        numbers = list(map(int, self._values[column]))
        if (
            self.word_before(column) in _STEP_WORDS
            and column < 3
            and len(set(numbers)) == len(numbers)
        ):
            return True
        rises = sum(later > earlier for earlier, later in pairwise(numbers))
        return len(numbers) > 2 and rises >= len(numbers) - 1 - len(numbers) // 8

    def two_of(self, pegs: list[int]) -> list[int]:
        """Of columns that may be pegs, drop a fixed one if there are enough without it."""
        if len(pegs) > 2:
            # The `a` of "de A a C" is a word, and stands before a peg.
            pegs = [c for c in pegs if c in self.varying or c + 1 not in pegs or c - 1 not in pegs]
        varying = [column for column in pegs if column in self.varying]
        if len(pegs) > 2 and len(varying) >= 2:
            pegs = varying
        if len(pegs) > 2 and len(named := list(filter(self._role, pegs))) == 2:
            return named
        return pegs

    def word_before(self, column: int) -> str | None:
        return next(filter(is_word, reversed(self.lines[0][max(0, column - 2) : column])), None)

    def _role(self, column: int) -> str | None:
        """What the nearest known word says that a peg is."""
        line = self.lines[0]
        following = line[column + 1] if column + 1 < len(line) else None
        if following in _AFTER_SOURCE | _AFTER_TARGET:
            return "source" if following in _AFTER_SOURCE else "target"
        for before in range(column - 1, max(-1, column - 4), -1):
            if before in self.varying:
                break
            if line[before] in _BEFORE_SOURCE | _BEFORE_TARGET:
                return "source" if line[before] in _BEFORE_SOURCE else "target"
        return None

    def _has_between(self, first: int, second: int, arrows: tuple[str, ...]) -> bool:
        return any(
            arrow in token for token in self.lines[0][first + 1 : second] for arrow in arrows
        )

    def has_direction(self, first: int, second: int) -> bool:
        has_arrow = self._has_between(first, second, _LEFT_ARROWS + _RIGHT_ARROWS)
        return has_arrow or bool(self._role(first) or self._role(second))

    def is_backwards(self, first: int, second: int) -> bool:
        if self._has_between(first, second, _RIGHT_ARROWS):
            return False
        roles = self._role(first), self._role(second)
        by_words = roles in (("target", "source"), (None, "source"), ("target", None))
        return by_words or self._has_between(first, second, _LEFT_ARROWS)
