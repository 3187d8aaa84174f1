"""Keep the answer so far, and compare runs with it.

The draft is the answer so far, and a stage is a run (see `runs.py`) that it has taken. A reply with
three moves under "Part 1" and four under "Part 2" ends as a draft of two stages.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.choosing.board import Board
from hanoi_core.reading.choosing.runs import Run
from hanoi_core.reading.items import Item
from hanoi_core.reading.names import PegsByName, WrittenMove
from hanoi_core.reading.transcript import NO_NUMBER, Transcript

_MOVES_COMPARED_IN_ALL = 200_000
_MOVES_TRIED = 32


class _Played(NamedTuple):
    """Where a draft's first stages leave the disks."""

    stages: int
    position: Position
    has_gone_wrong: bool


class Draft:
    """The runs that have been taken as stages of the answer."""

    def __init__(
        self,
        transcript: Transcript,
        puzzle: Puzzle,
        pegs: PegsByName,
        budget: Budget,
        run_count: int,
    ) -> None:
        self._transcript, self._goal = transcript, puzzle.goal
        self.start, self.board, self.budget = puzzle.start, Board(puzzle.rules, pegs), budget
        self.stages: list[Run] = []
        self.length = 0
        self.most_compared = min(4096, max(8, _MOVES_COMPARED_IN_ALL // max(1, run_count)))
        """The most moves that a comparison looks at. The more runs there are, the fewer."""
        self._played = _Played(0, puzzle.start, has_gone_wrong=False)

    def add(self, run: Run, replaces: bool = False) -> None:
        """Take the run as the next stage, or in place of all the stages."""
        if replaces:
            self.stages.clear()
            self.length, self._played = 0, _Played(0, self.start, has_gone_wrong=False)
        self.stages.append(run)
        self.length += len(run)

    def _play_every_stage(self) -> _Played:
        """Play the stages that are new since the last call. Most answers never need this."""
        for stage in self.stages[self._played.stages :]:
            stages, position, has_gone_wrong = self._played
            position, illegal = self.board.as_meant(position, self.moves_of(stage))
            self._played = _Played(stages + 1, position, has_gone_wrong or illegal > 0)
        return self._played

    @property
    def position(self) -> Position:
        """The position in which the author takes the disks to be."""
        return self._play_every_stage().position

    @property
    def has_gone_wrong(self) -> bool:
        """Whether any move so far is illegal."""
        return self._play_every_stage().has_gone_wrong

    @property
    def is_finished(self) -> bool:
        """Whether the author takes the disks to be at the goal, even if a move was illegal."""
        return self.position == self._goal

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

    def numbers_around(self, run: Run) -> tuple[int, int]:
        """Return the numbers that the draft's last move and the run's first move bear.

        Either may be `NO_NUMBER`. The draft must have a stage.
        """
        numbers, last = self._transcript.moves.counts, self.stages[-1]
        if not len(run) or not len(last):
            return NO_NUMBER, NO_NUMBER
        return int(numbers[last.end - 1]), int(numbers[run.begin])

    def fit(self, position: Position, run: Run) -> int:
        """Return how many of the run's first moves, up to `_MOVES_TRIED`, are legal from there."""
        return self.board.count_legal_moves(position, self.moves_of(run, _MOVES_TRIED))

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
