"""Which tokens of a phrase are a move's disk, source and target.

The sketch says most of it: `from`, an arrow, the word `disk`. What it leaves open is taken from
all the phrases that have this sketch, seen as columns: one that counts up is no disk, and one
that holds only pegs' names is a peg.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.items import ItemKind, Sign
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.parsing.phrases import DIRECTED
from hanoi_core.reading.parsing.tokens import Tokens
from hanoi_core.reading.parsing.words import NUMBER_WORDS, SIZES

_DIRECTED = list(map(re.compile, DIRECTED))
_KEYED = re.compile(r"(?=.*?[{,]F[fP]?(?P<source>[pnw]))(?=.*?[{,]T[fP]?(?P<target>[pnw]))")
_PLANNED = re.compile(r"\(?V\(?Dn,?(?P<source>Dn|P?[pn]),?(?P<target>Dn|P?[pn])\)?")
_TARGET_ONLY = re.compile(
    r"""(?:Dn|ZD|Zf|(?<!S)n(?=[fwV]{0,3}[T>]f?P?p))[fwV]{0,3}[T>][fP]{0,2}(?P<target>[pn]|Dn)
      | V\(n,(?P<second>p)(?:,n)?\)$
    """,
    re.VERBOSE,
)
_NUMBERED_DISK = re.compile(r"Df{0,2}n")
_SIZE_OF = {word: size for size, words in SIZES.items() for word in words.split()}
_NUMBER_OF = {word: number for number, word in enumerate(NUMBER_WORDS.split(), 1)}
_ROWS_THAT_SHOW_A_COLUMN = 3
_UNDECIDED = -1
"""The target of a sketch whose pegs are among its numbers."""


class Shape(NamedTuple):
    """For one sketch, the index of the token that has each role."""

    kind: ItemKind
    source: int | None
    target: int
    disk: int | None = None
    counter: int | None = None
    signs: Sign = Sign.NONE

    def move(self, sketch: str, tokens: Tokens) -> WrittenMove:
        def place_at(index: int) -> str | int:
            is_a_disk = sketch[: index + 1].endswith("Dn")
            return int(tokens[index]) if is_a_disk else tokens[index]

        return WrittenMove(
            None if self.disk is None else int(tokens[self.disk]),
            None if self.source is None else place_at(self.source),
            place_at(self.target),
        )


def disk_in_words(sketch: str, tokens: Tokens, puzzle: Puzzle) -> tuple[int | None, Sign]:
    """The disk that "the largest disk" or "disk two" means, and how sure that is."""
    if (named := re.search("D[wf]", sketch)) and tokens[named.end() - 1] in _NUMBER_OF:
        return _NUMBER_OF[tokens[named.end() - 1]], Sign.NONE
    sizes = [_SIZE_OF[token] for token, letter in zip(tokens, sketch, strict=True) if letter == "Z"]
    if not sizes:
        return None, Sign.VAGUE_DISK if re.search("Vf*w{1,2}D", sketch) else Sign.NONE
    disks = {"smallest": 1, "largest": puzzle.disks} | ({"middle": 2} if puzzle.disks == 3 else {})
    if len(sizes) == 1 and sizes[0] in disks and puzzle.rules.colors == 1:
        return disks[sizes[0]], Sign.GUESSED_DISK
    return None, Sign.VAGUE_DISK


def shape_of(
    sketch: str, rows: Sequence[Tokens], names: frozenset[str], disks: int
) -> Shape | None:
    """None unless the sketch is that of a move. `rows` are phrases that have it."""
    if not (by_sketch := _by_sketch(sketch)):
        return None
    shape, numbers = by_sketch
    columns = {index: [int(row[index]) for row in rows] for index in numbers}
    counter = next((n for n in numbers if _counts(columns[n], disks, sketch[n + 1 : n + 2])), None)
    if shape.target == _UNDECIDED:
        if len(numbers) == 2 or counter != numbers[0]:
            counter = None
        with_pegs = _with_numbered_pegs(shape, [n for n in numbers if n != counter], rows, names)
        if not with_pegs:
            return None
        shape = with_pegs
    if shape.counter is None:
        shape = shape._replace(counter=counter)
    rest = [n for n in numbers if n not in (counter, shape.source, shape.target)]
    return shape if shape.disk is not None else _with_disk(shape, sketch, rest, columns, disks)


@lru_cache(4096)
def _by_sketch(sketch: str) -> tuple[Shape, list[int]] | None:
    """The roles that words and marks show, and the numbers that are left without one."""
    is_record = sketch.endswith("}")
    if not is_record and ("M" in sketch or "N" in sketch):
        return None
    numbered = _NUMBERED_DISK.search(sketch)
    disk = numbered.end() - 1 if numbered else None
    counter = sketch.index("Sn") + 1 if "Sn" in sketch else None
    source, target, is_directed = _places(sketch)
    if disk in (source, target):
        disk = None
    numbers = [
        index
        for index, letter in enumerate(sketch)
        if letter == "n" and index not in (source, target, disk) and sketch[index - 1] != "S"
    ]
    if target == _UNDECIDED and (not 2 <= len(numbers) <= 6 or "p" in sketch):
        return None
    if disk is None and any(sketch[: n + 1].endswith("Dn") for n in (source, target) if n):
        return None
    is_plain = "w" not in sketch or is_record
    if (
        is_plain
        and not is_record
        and sketch.count("p") > sum(sketch[n] == "p" for n in (source, target) if n is not None)
    ):
        return None
    if source is None and target != _UNDECIDED and disk is None and numbers:
        disk = numbers.pop(0)
    kind = ItemKind.MOVE if is_plain else ItemKind.MENTION if is_directed else ItemKind.PAIR
    if target == _UNDECIDED and re.search("n[fVZ]+n", sketch):
        kind = ItemKind.PAIR  # As in "1 of 3".
    signs = Sign.NONE if is_directed or is_plain else Sign.GUESSED_DIRECTION
    if (
        sketch.count("p") > 2
        and disk is None
        and "D" not in sketch
        and is_directed
        and not is_record
    ):
        signs |= Sign.STRATEGY  # As in "from A to C using B".
    return Shape(kind, source, target, disk, counter, signs), numbers


def _places(sketch: str) -> tuple[int | None, int, bool]:
    """The source, the target, and whether the sketch says which is which."""
    if found := _KEYED.match(sketch) or _PLANNED.fullmatch(sketch):
        return found.end("source") - 1, found.end("target") - 1, True
    for found in chain.from_iterable(pattern.finditer(sketch) for pattern in _DIRECTED):
        # In "1 to C" the number is a disk.
        if found["source"] + found["target"] != "np" or found[0][0] == "F":
            return found.end("source") - 1, found.end("target") - 1, True
    pegs = [index for index, letter in enumerate(sketch) if letter == "p"]
    if len(pegs) < 2 and "F" not in sketch and (found := _TARGET_ONLY.search(sketch)):
        return None, found.end("second" if found["second"] else "target") - 1, True
    if len(pegs) == 3 and pegs[1] == pegs[0] + 1 and "w" in sketch:
        # The middle one is a word such as the Spanish "a".
        del pegs[1]
    if len(pegs) != 2:
        return None, _UNDECIDED, False
    is_backwards = re.fullmatch("[^p]*TP?p[^pT]*p[^p]*|[^pF]*p[^p]*FP?p[^p]*", sketch)
    return (pegs[1], pegs[0], False) if is_backwards else (pegs[0], pegs[1], False)


def _counts(column: list[int], disks: int, mark_after: str) -> bool:
    """`1 A C` names a disk, unless the lines go on 2, 3, 4 past any disk, or read `1: A C`."""
    rises = sum(later == earlier + 1 for earlier, later in pairwise(column))
    if mark_after == ":" and 0 < rises == len(column) - 1:
        return True
    restarts = sum(later <= 1 < earlier for earlier, later in pairwise(column))
    is_steady = rises + restarts >= len(column) - 1 - len(column) // 4
    return (
        max(column) > disks
        and is_steady
        and rises > max(restarts, len(column) < 3 and column[0] > 1)
    )


def _with_numbered_pegs(
    shape: Shape, numbers: list[int], rows: Sequence[Tokens], names: frozenset[str]
) -> Shape | None:
    """Two numbers are the pegs. Of three, the first is the disk, unless columns show another."""
    pegs = numbers[-2:] if len(numbers) <= 3 else numbers[1:3]
    if len(rows) >= _ROWS_THAT_SHOW_A_COLUMN:
        least = len(rows) - len(rows) // 10
        fitting = [n for n in numbers if sum(row[n] in names for row in rows) >= least]
        varying = [n for n in fitting if len({row[n] for row in rows}) > 1]
        if len(varying) == 2 and (len(numbers) > 3 or len(fitting) == 2):
            pegs = varying
        elif len(numbers) > 3 and not set(pegs) <= set(varying):
            return None
    elif len(numbers) > 3:
        return None
    if len(numbers) == 3 and shape.disk is not None:
        return None
    return shape._replace(source=pegs[0], target=pegs[1]) if len(pegs) == 2 else None


def _with_disk(
    shape: Shape, sketch: str, numbers: list[int], columns: dict[int, list[int]], disks: int
) -> Shape:
    """The disk is the nearest number that could be one, before the pegs if there is any."""
    first_peg = min(shape.target, shape.target if shape.source is None else shape.source)

    def could_be_a_disk(index: int) -> bool:
        column = columns[index]
        is_a_name = sketch[index + 1 : index + 2] == "V" and index and len(set(column)) == 1
        is_small = 2 * sum(value <= disks + 1 for value in column) > len(column)
        is_right_before = index < first_peg and "w" not in sketch[index:first_peg]
        return not is_a_name and bool(is_small or (is_right_before and len(numbers) == 1))

    nearest = sorted(numbers, key=lambda n: (n > first_peg, abs(n - first_peg)))
    candidates = list(filter(could_be_a_disk, nearest))
    if not candidates:
        return shape
    disk = candidates[0]
    is_guess = len(candidates) > 1 or disk > first_peg or sketch[disk + 1] in ":w"
    return shape._replace(disk=disk, signs=shape.signs | Sign.GUESSED_DISK * is_guess)
