"""The plan: a list of moves of any length, held as a short grammar.

Plans nest thousands deep, so nothing here recurses.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from hanoi_core.puzzles.position import PegMove, Position

PlanRow = PegMove | Sequence[int]
"""A move, or a sequence given by how many rows back each of its parts stands."""

_length = attrgetter("length")


class Plan:
    """One move, or a sequence of plans. Equal stretches are the same object."""

    __slots__ = ("length", "parts", "peg_move")

    def __init__(self, parts: Iterable["Plan"] = (), peg_move: PegMove | None = None) -> None:
        self.parts = tuple(parts)
        self.peg_move = peg_move
        self.length: int = 1 if peg_move else sum(map(_length, self.parts))

    @staticmethod
    @lru_cache(8192)
    def move(disk: int, source: int, target: int) -> "Plan":
        return Plan((), PegMove(disk, source, target))

    def __reduce__(self) -> tuple[object, ...]:
        return Plan.from_rows, (self.rows(),)

    def rows(self) -> list[PlanRow]:
        """The plan laid flat, for storing: its nodes in order, the root last."""
        numbers = {node: number for number, node in enumerate(self.nodes())}
        return [
            node.peg_move or [number - numbers[part] for part in node.parts]
            for node, number in numbers.items()
        ]

    @staticmethod
    def from_rows(rows: Iterable[PlanRow]) -> "Plan":
        nodes: list[Plan] = []
        for row in rows:
            is_move = isinstance(row, PegMove)
            nodes.append(Plan.move(*row) if is_move else Plan([nodes[-back] for back in row]))
        return nodes[-1]

    def cover(self, offset: int, count: int, longest: int) -> Iterator["Plan"]:
        """The fewest parts that make up a window: single moves, or up to `longest` of them."""
        pending: list[Iterator[Plan]] = [iter((self,))]
        while pending and count > 0:
            for part in pending[-1]:
                if part.length <= offset:
                    offset -= part.length
                elif offset or part.length > count or (part.length > longest and part.parts):
                    pending.append(iter(part.parts))
                    break
                else:
                    yield part
                    count -= part.length
                    if not count:
                        return
            else:
                pending.pop()

    def window(self, offset: int, count: int) -> "Plan":
        return Plan(self.cover(offset, count, count))

    def peg_moves(self, offset: int, count: int) -> Iterator[PegMove]:
        return (part.peg_move for part in self.cover(offset, count, 0) if part.peg_move)

    def nodes(self) -> list["Plan"]:
        """Each distinct node once, after all of its parts."""
        seen = {self}
        ordered = []
        pending = [(self, iter(self.parts))]
        while pending:
            node, parts = pending[-1]
            for part in parts:
                if part not in seen:
                    seen.add(part)
                    pending.append((part, iter(part.parts)))
                    break
            else:
                ordered.append(node)
                pending.pop()
        return ordered

    def position_after(self, count: int, start: Position) -> Position:
        """As replaying `count` moves from `start`, in time that follows the plan's nodes."""
        last_moves = self.window(0, count)._last_moves()
        stacks = [[disk for disk in stack if disk not in last_moves] for stack in start]
        for disk, peg in reversed(last_moves.items()):
            stacks[peg].append(disk)
        # Each peg now lists its disks in order of arrival, which is their order from the bottom.
        return tuple(map(tuple, stacks))

    def _last_moves(self) -> dict[int, int]:
        """Where each disk that moves ends up, the last to move first."""
        targets: dict[int, int] = {}
        seen: set[Plan] = set()
        pending = [self]
        while pending:
            node = pending.pop()
            if node.peg_move:
                targets.setdefault(node.peg_move.disk, node.peg_move.target)
            elif node not in seen:
                seen.add(node)
                pending += node.parts
        return targets


NO_MOVES = Plan()


def plan_of_moves(peg_moves: Iterable[PegMove]) -> Plan:
    return Plan(Plan.move(*peg_move) for peg_move in peg_moves)
