"""The plan: a list of moves of any length, held as a tree whose equal branches are one object.

A *node* is one move, or a sequence of other nodes, its *parts*. A tower of n disks, for example,
has three parts: a tower of n - 1, one move, and another tower of n - 1.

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
        """Return the plan of one move."""
        return Plan((), PegMove(disk, source, target))

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the plan as flat rows, since pickle would recurse through its parts."""
        return Plan.from_rows, (self.rows(),)

    def rows(self) -> list[PlanRow]:
        """Return the plan laid flat, for storing: a row for each node, the root last.

        The plan of moves a, b, a has the rows `[a, b, [2, 1, 2]]`.
        """
        numbers = {node: number for number, node in enumerate(self.nodes())}
        return [
            node.peg_move or [number - numbers[part] for part in node.parts]
            for node, number in numbers.items()
        ]

    @staticmethod
    def from_rows(rows: Iterable[PlanRow]) -> "Plan":
        """Rebuild a plan from what `rows` returned."""
        nodes: list[Plan] = []
        for row in rows:
            is_move = isinstance(row, PegMove)
            nodes.append(Plan.move(*row) if is_move else Plan([nodes[-back] for back in row]))
        return nodes[-1]

    def cover(self, offset: int, count: int, longest: int) -> Iterator["Plan"]:
        """Yield the fewest nodes that make up the `count` moves from `offset` on.

        Each is a single move or has at most `longest` moves.
        """
        pending: list[Iterator[Plan]] = [iter((self,))]
        while pending and count > 0:
            for part in pending[-1]:
                if part.length <= offset:
                    offset -= part.length
                elif offset or part.length > count or (part.length > longest and part.parts):
                    # The part crosses an edge of the window or is too long, so go into it.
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
        """Return the plan of at most `count` moves, from `offset` on."""
        return Plan(self.cover(offset, count, longest=count))

    def peg_moves(self, offset: int, count: int) -> Iterator[PegMove]:
        """Iterate over at most `count` moves, from `offset` on."""
        return (part.peg_move for part in self.cover(offset, count, longest=0) if part.peg_move)

    def nodes(self) -> list["Plan"]:
        """Return each distinct node once, after all of its parts."""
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
        """Return the position after `count` moves from `start`.

        This equals replaying them, but its time follows the number of nodes and not of moves.
        """
        last_moves = self.window(0, count)._last_moves()
        stacks = [[disk for disk in stack if disk not in last_moves] for stack in start]
        for disk, peg in reversed(last_moves.items()):
            stacks[peg].append(disk)
        # Each peg now lists its disks in order of arrival, which is their order from the bottom.
        return tuple(map(tuple, stacks))

    def _last_moves(self) -> dict[int, int]:
        """Return the peg on which each disk that moves ends up, the last to move first.

        It walks the plan backwards, so a node that was seen before can hold no disk's last move.
        """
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
