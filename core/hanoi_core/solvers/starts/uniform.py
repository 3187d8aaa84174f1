"""Uniform starts on three pegs: count the positions at the wanted distances, then pick by number.

Disks get their pegs from the largest down. Choices with the same outlook are counted together,
and an outlook whose distances are all wanted, or all unwanted, need not be followed further.

An *outlook* is all that the disks placed so far say about the distance (`three_pegs/outlooks.py`).
It is *undecided* if the smaller disks could still make that distance a wanted or an unwanted one.
A *prospect* is an undecided outlook, `ALL_WANTED` or `NONE_WANTED`.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from hanoi_core.puzzles.position import from_pegs
from hanoi_core.solvers.starts.draw import Draw, Start
from hanoi_core.solvers.three_pegs.outlooks import SETTLED, Outlook, Outlooks
from hanoi_core.solvers.three_pegs.towers import PEGS

# Under some rules the undecided outlooks multiply with each disk. Counting stops at this many.
_MOST_UNDECIDED = 10_000
_MOST_REJECTIONS_PER_START = 10


class _Decided(Enum):
    ALL_WANTED = auto()
    NONE_WANTED = auto()


_Prospect = Outlook | _Decided


class _Prefix(NamedTuple):
    """The pegs of some of the largest disks, the largest first, and what they leave."""

    pegs: list[int]
    prospect: _Prospect


def uniform_starts(draw: Draw) -> Iterator[Start]:
    """Yield starts at the wanted distances, in random order.

    Where counting stopped early, some numbered positions are unwanted, and are rejected. If that
    could be most of them, the smaller disks are chosen to fit, which is exact but not uniform.
    """
    tree = _Tree(draw)
    draw.is_exhaustive = True
    counts = tree.counts(undecided_too=True)
    total = counts[0][tree.root]
    certain = tree.counts(undecided_too=False)[0][tree.root]
    is_uniform = total <= certain * _MOST_REJECTIONS_PER_START
    for number in draw.shuffled(total):
        prefix, rest = tree.prefix(counts, number)
        if is_uniform or prefix.prospect is _Decided.ALL_WANTED:
            pegs = prefix.pegs + _base_three(rest, draw.puzzle.disks - len(prefix.pegs))
        elif not (pegs := tree.completed_at_random(prefix)):
            continue
        position = from_pegs(pegs[::-1], 3)
        distance = draw.distance_from(position)
        if distance in draw.distances_up_to(distance):
            yield Start(position, distance)
    if not total:
        draw.note_distance(tree.outlooks.greatest_distance(draw.budget.charge))


def _base_three(number: int, digits: int) -> list[int]:
    """Return a number's digits in base three, the lowest first, to be used as pegs."""
    pegs = []
    for _ in range(digits):
        number, peg = divmod(number, 3)
        pegs.append(peg)
    return pegs


class _Tree:
    """The undecided outlooks after each number of disks, and where each peg leads from them."""

    def __init__(self, draw: Draw) -> None:
        self._draw, self._disks = draw, draw.puzzle.disks
        self.outlooks = Outlooks(draw.puzzle)
        self.root = self._judged(SETTLED, self._disks)
        self._layers: list[dict[Outlook, list[_Prospect]]] = []
        """For each disk from the largest down, where its three pegs lead from each outlook."""
        self._undecided = [] if isinstance(self.root, _Decided) else [self.root]
        """The outlooks below the last layer. Some remain only if there were too many to follow."""
        while 0 < len(self._undecided) <= _MOST_UNDECIDED:
            disks = self._disks - len(self._layers)
            draw.budget.charge(len(self._undecided))
            layer = {outlook: self._choices(outlook, disks) for outlook in self._undecided}
            reached = {prospect for choices in layer.values() for prospect in choices}
            self._layers.append(layer)
            self._undecided = [each for each in reached if not isinstance(each, _Decided)]

    def _choices(self, outlook: Outlook, disks: int) -> list[_Prospect]:
        """Return the prospect for each peg that the largest of the `disks` can be put on."""
        return [self._judged(self.outlooks.after(outlook, disks, peg), disks - 1) for peg in PEGS]

    def _judged(self, outlook: Outlook, disks: int) -> _Prospect:
        """Return whether all or none of an outlook's distances are wanted, or else the outlook."""
        if outlook == SETTLED and disks:
            return outlook
        least, most = self.outlooks.bounds(outlook, disks) if outlook else (0, 0)
        wanted = self._draw.distances_up_to(most)
        if not wanted or wanted[-1] < least:
            return _Decided.NONE_WANTED
        return _Decided.ALL_WANTED if least in wanted and most in wanted else outlook

    def counts(self, undecided_too: bool) -> list[dict[_Prospect, int]]:
        """Return, for each layer, the number of wanted positions under each prospect.

        If the tree was too wide to finish, the numbers are bounds: upper bounds with
        `undecided_too`, which takes every unexplored position as wanted, and lower bounds without.
        """
        positions = 3 ** (self._disks - len(self._layers))
        per_undecided = positions if undecided_too else 0
        last: dict[_Prospect, int] = dict.fromkeys(self._undecided, per_undecided)
        counts = [last | {_Decided.ALL_WANTED: positions, _Decided.NONE_WANTED: 0}]
        for layer in reversed(self._layers):
            below, positions = counts[-1], positions * 3
            in_layer: dict[_Prospect, int] = {
                outlook: sum(below[choice] for choice in choices)
                for outlook, choices in layer.items()
            }
            counts.append(in_layer | {_Decided.ALL_WANTED: positions, _Decided.NONE_WANTED: 0})
        return counts[::-1]

    def prefix(self, counts: list[dict[_Prospect, int]], number: int) -> tuple[_Prefix, int]:
        """Return the prefix of the position with this number, and its number under that prefix."""
        pegs, prospect = [], self.root
        for layer, below in zip(self._layers, counts[1:], strict=True):
            if isinstance(prospect, _Decided):
                break
            choices, peg = layer[prospect], 0
            while number >= below[choices[peg]]:
                number -= below[choices[peg]]
                peg += 1
            pegs.append(peg)
            prospect = choices[peg]
        return _Prefix(pegs, prospect), number

    def completed_at_random(self, prefix: _Prefix) -> list[int]:
        """Give each further disk any peg that leaves a wanted distance.

        Return the pegs of all disks, the largest first, or [] if there is no way.
        """
        pending, rng = [prefix], self._draw.rng
        while pending:
            pegs, prospect = pending.pop()
            disks = self._disks - len(pegs)
            if prospect is _Decided.ALL_WANTED:
                return pegs + rng.choices(PEGS, k=disks)
            if not isinstance(prospect, _Decided):
                self._draw.budget.charge(1)
                choices = self._choices(prospect, disks)
                pending += (_Prefix([*pegs, peg], choices[peg]) for peg in rng.sample(PEGS, 3))
        return []
