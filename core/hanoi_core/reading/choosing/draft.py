"""The answer so far, and how a run compares with it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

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


class Draft:
    """The runs that have been taken as stages of the answer."""

    def __init__(
        self, transcript: Transcript, puzzle: Puzzle, pegs: PegsByName, budget: Budget, runs: int
    ) -> None:
        self._transcript, self._goal = transcript, puzzle.goal
        self.start, self.board, self.budget = puzzle.start, Board(puzzle.rules, pegs), budget
        self.stages: list[Run] = []
        self.length = 0
        self.most_compared = min(4096, max(8, _MOVES_COMPARED_IN_ALL // max(1, runs)))
        """The more runs there are, the fewer moves each is compared with."""
        self._played = [(puzzle.start, False)]
        """Before each stage, as far as needed yet: the position, and whether a move was illegal."""

    def replace_from(self, stage: int, run: Run) -> None:
        self.length += len(run) - sum(map(len, self.stages[stage:]))
        self.stages[stage:] = [run]
        del self._played[stage + 1 :]

    def _after(self, stages: int) -> tuple[Position, bool]:
        for stage in self.stages[len(self._played) - 1 : stages]:
            position, has_gone_wrong = self._played[-1]
            position, illegal = self.board.as_meant(position, self.moves_of(stage))
            self._played.append((position, has_gone_wrong or illegal > 0))
        return self._played[stages]

    @property
    def position(self) -> Position:
        """Where the author takes the disks to be."""
        return self._after(len(self.stages))[0]

    @property
    def position_before_last_stage(self) -> Position:
        return self._after(len(self.stages) - 1)[0]

    @property
    def has_gone_wrong(self) -> bool:
        return self._after(len(self.stages))[1]

    @property
    def is_finished(self) -> bool:
        return self.position == self._goal

    def moves(self) -> Iterator[WrittenMove]:
        """Its first `most_compared` moves."""
        of_stages = (self.moves_of(stage, self.most_compared) for stage in self.stages)
        return islice(chain.from_iterable(of_stages), self.most_compared)

    def moves_of(self, run: Run, most: int | None = None) -> list[WrittenMove]:
        codes = self._transcript.moves.codes[run.begin : run.end][:most]
        self.budget.charge(len(codes))
        return [move for code in codes.tolist() if (move := self._transcript.items[code].move)]

    def first_item(self, run: Run) -> Item:
        return self._transcript.items[int(self._transcript.moves.codes[run.begin])]

    def numbers_around(self, run: Run) -> tuple[int, int]:
        """The numbers that the draft's last move and the run's first move bear."""
        numbers, last = self._transcript.moves.counts, self.stages[-1]
        if not len(run) or not len(last):
            return NO_NUMBER, NO_NUMBER
        return int(numbers[last.end - 1]), int(numbers[run.begin])

    def fit(self, position: Position, run: Run) -> int:
        """How many of the run's first moves are legal from the position."""
        return self.board.legal_moves(position, self.moves_of(run, _MOVES_TRIED))

    def fits_whole(self, position: Position, run: Run) -> bool:
        return self.fit(position, run) == min(len(run), _MOVES_TRIED)

    def is_written_like(self, run: Run) -> bool:
        """Whether the run's moves have the draft's wording, whatever their list marks."""
        longest = max(self.stages[-3:], key=len)
        if not len(run) or not len(longest):
            return True
        return len({self.first_item(each).sketch.lstrip("f") for each in (run, longest)}) == 1

    def is_quoted_by(self, run: Run) -> bool:
        is_shorter = len(run) < self.length
        return is_shorter and is_among(self.moves_of(run, self.most_compared), self.moves())


def is_among(some: Iterable[WrittenMove], moves: Iterable[WrittenMove]) -> bool:
    """Whether they all come among the moves, in their order."""
    remaining = iter(moves)
    return all(any(_may_be_the_same(move, other) for other in remaining) for move in some)


def _may_be_the_same(one: WrittenMove, other: WrittenMove) -> bool:
    return all(a == b or a is None or b is None for a, b in zip(one, other, strict=True))
