"""Keep the answer so far, and compare runs with it.

The draft is the answer so far, and a stage is a run (see `runs.py`) that it has taken. A reply with
three moves under "Part 1" and four under "Part 2" ends as a draft of two stages.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.choosing.runs import Run
from hanoi_core.reading.items import Item
from hanoi_core.reading.names import PegsByName, WrittenMove, peg_at
from hanoi_core.reading.transcript import Transcript

_MOVES_COMPARED_IN_ALL = 200_000
_MOVES_TRIED = 32


class Draft:
    """The runs that have been taken as stages of the answer."""

    def __init__(
        self, transcript: Transcript, puzzle: Puzzle, pegs: PegsByName, budget: Budget, runs: int
    ) -> None:
        self._transcript, self._puzzle, self._pegs = transcript, puzzle, pegs
        self.start, self.budget = puzzle.start, budget
        self.most_compared = min(4096, max(8, _MOVES_COMPARED_IN_ALL // max(1, runs)))
        """The most moves that a comparison looks at. The more runs there are, the fewer."""
        self.clear()

    def clear(self) -> None:
        self.stages: list[Run] = []
        self.length = 0
        self._stages_played, self._position, self._illegal_count = 0, self.start, 0

    def add(self, run: Run) -> None:
        self.stages.append(run)
        self.length += len(run)

    def _played(self) -> tuple[Position, int]:
        """Return `as_meant` for all the stages. Each is played once, when first needed."""
        for stage in self.stages[self._stages_played :]:
            self._position, illegal_count = self.as_meant(self._position, self.moves_of(stage))
            self._illegal_count += illegal_count
        self._stages_played = len(self.stages)
        return self._position, self._illegal_count

    @property
    def position(self) -> Position:
        """The position in which the author takes the disks to be."""
        return self._played()[0]

    @property
    def has_gone_wrong(self) -> bool:
        """Whether any move so far is illegal."""
        return self._played()[1] > 0

    @property
    def is_finished(self) -> bool:
        """Whether the author takes the disks to be at the goal, even if a move was illegal."""
        return self.position == self._puzzle.goal

    def as_meant(self, position: Position, moves: Iterable[WrittenMove]) -> tuple[Position, int]:
        """Return where the author takes the disks to be, and how many of the moves are illegal."""
        stacks = list(map(list, position))
        illegal_count = sum(not self._play(move, stacks) for move in moves)
        return tuple(map(tuple, stacks)), illegal_count

    def _play(self, move: WrittenMove, stacks: list[list[int]]) -> bool:
        """Put the disk on its target, legally or not, and return whether that was legal.

        So one wrong move does not spoil the rest. This only helps to tell where a list belongs in a
        reply: `grading/replay.py` judges the moves.
        """
        rules, disk = self._puzzle.rules, move.disk
        stated_source = peg_at(disk if move.source is None else move.source, stacks, self._pegs)
        source = stated_source if disk is None else peg_at(disk, stacks, self._pegs)
        target = peg_at(move.target, stacks, self._pegs)
        if source is None or target is None or not stacks[source]:
            return False
        top, stack = stacks[source][-1], stacks[target]
        is_too_large = bool(stack) and stack[-1] < rules.smallest_support(disk or top)
        stacks[source].remove(disk or top)
        stack.append(disk or top)
        if is_too_large:
            stack.sort(key=rules.size, reverse=True)
        is_on_top = source == stated_source and disk in (None, top)
        return is_on_top and not is_too_large and (source, target) in rules.allowed

    def moves(self) -> Iterator[WrittenMove]:
        """Return an iterator over the draft's first `most_compared` moves."""
        of_stages = (self.moves_of(stage, self.most_compared) for stage in self.stages)
        return islice(chain.from_iterable(of_stages), self.most_compared)

    def moves_of(self, run: Run, most: int | None = None) -> list[WrittenMove]:
        """Return the run's moves, or only its first `most`, and charge the budget for them."""
        codes = self._transcript.moves.codes[run.begin : run.end][:most]
        self.budget.charge(len(codes))
        return [move for code in codes.tolist() if (move := self._transcript.items[code].move)]

    def first_item(self, run: Run) -> Item:
        """Return the item of the run's first move. The run must have one."""
        return self._transcript.items[int(self._transcript.moves.codes[run.begin])]

    def is_counted_on_by(self, run: Run) -> bool:
        """Return whether the run's first move bears the number after that of the draft's last."""
        numbers, last = self._transcript.moves.counts, self.stages[-1]
        return bool(len(run) and len(last) and 1 < numbers[run.begin] == numbers[last.end - 1] + 1)

    def fit(self, position: Position, run: Run) -> int:
        """Return how many of the run's first moves, up to `_MOVES_TRIED`, are legal from there."""
        stacks = list(map(list, position))
        legality = (self._play(move, stacks) for move in self.moves_of(run, _MOVES_TRIED))
        return sum(takewhile(bool, legality))

    def fits_whole(self, position: Position, run: Run) -> bool:
        """Return whether all the moves that `fit` tries are legal from the position."""
        return self.fit(position, run) == min(len(run), _MOVES_TRIED)

    def is_written_like(self, run: Run) -> bool:
        """Return whether the run's moves have the draft's wording, whatever their list marks."""
        longest = max(self.stages[-3:], key=len)
        if not len(run) or not len(longest):
            return True
        return len({self.first_item(each).sketch.lstrip("f") for each in (run, longest)}) == 1

    def is_quoted_by(self, run: Run) -> bool:
        """Return whether the run is shorter than the draft, and repeats moves of it in order."""
        is_shorter = len(run) < self.length
        return is_shorter and is_among(self.moves_of(run, self.most_compared), self.moves())


def is_among(some: Iterable[WrittenMove], moves: Iterable[WrittenMove]) -> bool:
    """Return whether all of `some` come among the moves in their order, with any gaps."""
    remaining = iter(moves)
    return all(any(_may_be_the_same(move, other) for other in remaining) for move in some)


def _may_be_the_same(one: WrittenMove, other: WrittenMove) -> bool:
    """Return whether two moves agree in every part that both of them give."""
    return all(a == b or a is None or b is None for a, b in zip(one, other, strict=True))
