"""Work out which tokens of a phrase are a move's disk, source and target.

The result is a shape. `Move disk 1 from A to C` has the sketch `VDnFpTp` (`words.py` lists the
letters), and its shape puts the disk at token 2, the source at 4 and the target at 6.

The sketch says most of it: `from`, an arrow, the word `disk`. What it leaves open is taken from all
the phrases that have this sketch. They are seen as rows, and the tokens at one index as a column: a
column that counts up is no disk, and one that holds only pegs' names is a peg.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from hanoi_core.reading.items import ItemKind, Sign
from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.parsing.phrases import DIRECTED
from hanoi_core.reading.parsing.tokens import Tokens

_DIRECTED = list(map(re.compile, DIRECTED))
# An object with keys, such as {"to": "C", "from": "A"}.
_KEYED = re.compile(r"(?=.*?[{,]F[fP]?(?P<source>[pnw]))(?=.*?[{,]T[fP]?(?P<target>[pnw]))")
# A planner's action, such as (move d1 d2 peg3), in which a place may be a disk.
_PDDL_ACTION = re.compile(r"\(?V\(?Dn,?(?P<source>Dn|P?[pn]),?(?P<target>Dn|P?[pn])\)?")
# A move with no source, such as "disk 1 to C" or move(1, C).
_TARGET_ONLY = re.compile(
    r"""(?:Dn|Z[Df]?|(?<!S)n(?=[fwV]{0,3}[T>]f?P?p))[fwV]{0,3}[T>][fP]{0,2}(?P<target>[pn]|Dn)
      | V\(n,(?P<second>p)(?:,n)?\)$
    """,
    re.VERBOSE,
)
# A denial right after a move, as in a log's "A -> B REJECTED", marks one that was tried.
_DENIAL_AFTER = re.compile("(?:(?<=p)|(?<=[>TP]n))N$")
_NUMBERED_DISK = re.compile(r"Df{0,2}n")
_ROWS_THAT_SHOW_A_COLUMN = 3
_UNDECIDED = -1
"""The target of a sketch whose pegs are among its numbers."""


class Shape(NamedTuple):
    """The index of the token that has each role, in phrases with one sketch."""

    kind: ItemKind
    source: int | None
    target: int
    disk: int | None = None
    counter: int | None = None
    """The index of the number that only counts the moves, as in `Step 3`."""
    signs: Sign = Sign.NONE

    def move(self, sketch: str, tokens: Tokens) -> WrittenMove:
        """Return the move in a phrase of this shape, with its disks numbered as written."""

        def place_at(index: int) -> str | int:
            is_a_disk = sketch[: index + 1].endswith("Dn")
            return int(tokens[index]) if is_a_disk else tokens[index]

        return WrittenMove(
            None if self.disk is None else int(tokens[self.disk]),
            None if self.source is None else place_at(self.source),
            place_at(self.target),
        )


def shape_of(
    sketch: str, rows: Sequence[Tokens], names: frozenset[str], disks: int
) -> Shape | None:
    """Return the shape of phrases with this sketch, or None if they are not moves.

    `rows` holds the tokens of some such phrases, and must not be empty.
    """
    if not (by_sketch := _roles_in_sketch(sketch)):
        return None
    shape, number_indexes = by_sketch
    columns = {index: [int(row[index]) for row in rows] for index in number_indexes}
    counters = (n for n in number_indexes if _is_a_counter(columns[n], disks, sketch[n + 1 :]))
    counter = next(counters, None)
    if shape.target == _UNDECIDED:
        if len(number_indexes) == 2 or counter != number_indexes[0]:
            counter = None
        pegs = _numbered_pegs([n for n in number_indexes if n != counter], rows, names, shape)
        if len(pegs) != 2:
            return None
        shape = shape._replace(source=pegs[0], target=pegs[1])
    if shape.counter is None:
        shape = shape._replace(counter=counter)
    rest = [n for n in number_indexes if n not in (counter, shape.source, shape.target)]
    return shape if shape.disk is not None else _with_disk(shape, sketch, rest, columns, disks)


@lru_cache(4096)
def _roles_in_sketch(sketch: str) -> tuple[Shape, list[int]] | None:
    """Return the shape that the sketch alone shows, and the indexes of numbers with no role yet.

    Return None if it cannot be a move. The target is `_UNDECIDED` if only the columns can show the
    pegs, as in `1 1 3`. The result is cached, so do not change its list.
    """
    is_record = sketch.endswith("}")
    if not is_record and ("M" in sketch or "N" in _DENIAL_AFTER.sub("", sketch)):
        return None
    numbered = _NUMBERED_DISK.search(sketch)
    disk = numbered.end() - 1 if numbered else None
    counter = sketch.index("Sn") + 1 if "Sn" in sketch else None
    source, target, is_directed = _places(sketch)
    if disk in (source, target):
        disk = None
    numbers = (found.start() for found in re.finditer("(?<!S)n", sketch))
    number_indexes = [index for index in numbers if index not in (source, target, disk)]
    if target == _UNDECIDED and (not 2 <= len(number_indexes) <= 6 or "p" in sketch):
        return None
    # A place can be a disk only if the move also says which disk moves.
    if disk is None and any(sketch[: n + 1].endswith("Dn") for n in (source, target) if n):
        return None
    has_known_words_only = "w" not in sketch or is_record
    # Known words that name more pegs than the move uses are not a move.
    pegs_used = sum(sketch[n] == "p" for n in (source, target) if n is not None)
    if "w" not in sketch and not is_record and sketch.count("p") > pegs_used:
        return None
    if source is None and target != _UNDECIDED and disk is None and number_indexes:
        disk = number_indexes.pop(0)
    among_words = ItemKind.MENTION if is_directed else ItemKind.PAIR
    kind = ItemKind.MOVE if has_known_words_only else among_words
    if target == _UNDECIDED and re.search("n[fVZ]+n", sketch):
        kind = ItemKind.PAIR  # As in "1 of 3".
    signs = Sign.NONE if is_directed or has_known_words_only else Sign.GUESSED_DIRECTION
    if sketch.endswith("N"):
        signs |= Sign.DISPUTED
    if sketch.count("p") > 2 and "D" not in sketch and is_directed and not is_record:
        signs |= Sign.STRATEGY  # As in "from A to C using B".
    return Shape(kind, source, target, disk, counter, signs), number_indexes


def _places(sketch: str) -> tuple[int | None, int, bool]:
    """Return the indexes of the source and target, and whether the sketch says which is which.

    The source is None for a move such as "disk 1 to C". The target is `_UNDECIDED` if no places are
    found.
    """
    if found := _KEYED.match(sketch) or _PDDL_ACTION.fullmatch(sketch):
        return found.end("source") - 1, found.end("target") - 1, True
    for found in chain.from_iterable(pattern.finditer(sketch) for pattern in _DIRECTED):
        # In "1 to C" the number is a disk.
        if found["source"] + found["target"] != "np" or found[0][0] == "F":
            return found.end("source") - 1, found.end("target") - 1, True
    pegs = [index for index, letter in enumerate(sketch) if letter == "p"]
    if len(pegs) < 2 and "F" not in sketch and (found := _TARGET_ONLY.search(sketch)):
        return None, found.end("second" if found["second"] else "target") - 1, True
    if len(pegs) == 3 and pegs[1] == pegs[0] + 1 and "w" in sketch:
        del pegs[1]  # It is a word such as the Spanish "a".
    if len(pegs) != 2:
        return None, _UNDECIDED, False
    is_backwards = re.fullmatch("[^p]*TP?p[^pT]*p[^p]*|[^pF]*p[^p]*FP?p[^p]*", sketch)
    return (pegs[1], pegs[0], False) if is_backwards else (pegs[0], pegs[1], False)


def _is_a_counter(column: list[int], disks: int, sketch_after: str) -> bool:
    """Return whether a column of numbers counts the moves, and so names no disk.

    The 1 of `1 A C` is a disk, unless the lines go on 2, 3, 4 past any disk, or read `1: A C`.
    """
    rises = sum(later == earlier + 1 for earlier, later in pairwise(column))
    if sketch_after.startswith(":") and 0 < rises == len(column) - 1:
        return True
    restarts = sum(later <= 1 < earlier for earlier, later in pairwise(column))
    is_steady = rises + restarts >= len(column) - 1 - len(column) // 4
    # One rise in a column of two shows a count only if it does not start above 1.
    chance_rises = len(column) < 3 and column[0] > 1
    return max(column) > disks and is_steady and rises > max(restarts, chance_rises)


def _numbered_pegs(
    number_indexes: list[int], rows: Sequence[Tokens], names: frozenset[str], shape: Shape
) -> list[int]:
    """Return the indexes of the two numbers that are the pegs, or fewer if no two fit.

    Two numbers are the pegs. Of three, the first is the disk, unless the columns show another. More
    than three need enough rows to show which two columns vary among the pegs' names.
    """
    least = max(_ROWS_THAT_SHOW_A_COLUMN, len(rows) - len(rows) // 10)
    fitting = [n for n in number_indexes if sum(row[n] in names for row in rows) >= least]
    varying = [n for n in fitting if len({row[n] for row in rows}) > 1]
    if len(number_indexes) > 3:
        return varying if len(varying) == 2 else [n for n in number_indexes[1:3] if n in varying]
    if len(number_indexes) == 3 and shape.disk is not None:
        return []
    return varying if len(varying) == len(fitting) == 2 else number_indexes[-2:]


def _with_disk(
    shape: Shape, sketch: str, number_indexes: list[int], columns: dict[int, list[int]], disks: int
) -> Shape:
    """Return the shape with its disk, if one of the numbers could be a disk.

    The nearest to the pegs is taken, and one before them is preferred to one after.
    """
    first_peg = min(shape.target, shape.target if shape.source is None else shape.source)

    def could_be_a_disk(index: int) -> bool:
        column = columns[index]
        is_a_name = sketch[index + 1 : index + 2] == "V" and index and len(set(column)) == 1
        is_small = 2 * sum(value <= disks + 1 for value in column) > len(column)
        is_right_before = index < first_peg and "w" not in sketch[index:first_peg]
        return not is_a_name and bool(is_small or (is_right_before and len(number_indexes) == 1))

    nearest = sorted(number_indexes, key=lambda n: (n > first_peg, abs(n - first_peg)))
    candidates = list(filter(could_be_a_disk, nearest))
    if not candidates:
        return shape
    disk = candidates[0]
    is_guess = len(candidates) > 1 or disk > first_peg or sketch[disk + 1] in ":w"
    signs = shape.signs | Sign.GUESSED_DISK if is_guess else shape.signs
    return shape._replace(disk=disk, signs=signs)
