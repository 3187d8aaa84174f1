"""Work out where written moves leave the disks.

This only helps to tell where a list belongs in a reply. `grading/replay.py` judges the moves.
"""

from collections.abc import Iterable, Sequence

from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.rules import Rules
from hanoi_core.reading.names import PegsByName, WrittenMove


def peg_at(
    place: str | int | None, stacks: Sequence[Sequence[int]], pegs: PegsByName
) -> int | None:
    """Return the peg that has this name or holds this disk, or None if there is none."""
    if isinstance(place, str):
        return pegs.get(place)
    return next((peg for peg, stack in enumerate(stacks) if place in stack), None)


class Board:
    """A player of moves under one puzzle's rules and one naming of its pegs."""

    def __init__(self, rules: Rules, pegs: PegsByName) -> None:
        self._rules, self._pegs = rules, pegs

    def count_legal_moves(self, position: Position, moves: Sequence[WrittenMove]) -> int:
        """Return how many of the moves can be played from the position before one is illegal."""
        stacks = list(position)
        for played, move in enumerate(moves):
            source = peg_at(move.disk if move.source is None else move.source, stacks, self._pegs)
            target = peg_at(move.target, stacks, self._pegs)
            if source is None or target is None or self._rules.fault(tuple(stacks), source, target):
                return played
            top = stacks[source][-1]
            if move.disk not in (None, top):
                return played
            stacks[source], stacks[target] = stacks[source][:-1], (*stacks[target], top)
        return len(moves)

    def as_meant(self, position: Position, moves: Iterable[WrittenMove]) -> tuple[Position, int]:
        """Return where the author takes the disks to be, and how many of the moves are illegal.

        Each disk goes to its target, legally or not, so one wrong move does not spoil the rest.
        """
        stacks, illegal_count = list(map(list, position)), 0
        for disk, written_source, written_target, _, _ in moves:
            source = stated_source = peg_at(
                disk if written_source is None else written_source, stacks, self._pegs
            )
            if disk is not None and (source is None or disk not in stacks[source][-1:]):
                # The disk is not on top of that peg, so take it from wherever it is.
                source, stated_source = peg_at(disk, stacks, self._pegs), None
            target = peg_at(written_target, stacks, self._pegs)
            if source is None or target is None or not stacks[source]:
                illegal_count += 1
                continue
            moved, stack = stacks[source][-1] if disk is None else disk, stacks[target]
            is_too_large = bool(stack) and stack[-1] < self._rules.smallest_support(moved)
            illegal_count += stated_source is None or is_too_large
            stacks[source].remove(moved)
            stack.append(moved)
            if is_too_large:
                stack.sort(key=self._rules.size, reverse=True)
        return tuple(map(tuple, stacks)), illegal_count
