"""The verdict on one answer."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from math import nextafter
from typing import Any, TypeVar

import numpy as np

from hanoi_core.budget import QUICK, Budget, Effort
from hanoi_core.decoding import decode_text
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import InvalidField, NeedsSearch, TooLarge
from hanoi_core.figures import to_digits
from hanoi_core.grading.choices import ON_ILLEGAL
from hanoi_core.grading.cycles import has_cycle
from hanoi_core.grading.doubts import Doubt, doubts_about
from hanoi_core.grading.mistakes import Mistake, refused_moves, unreadable_line
from hanoi_core.grading.own_row import own_row
from hanoi_core.grading.replay import Game, PlayedPath, Referee
from hanoi_core.limits import MAX_TRACED_MOVES
from hanoi_core.puzzles.forms import as_flag
from hanoi_core.puzzles.labels import find_name
from hanoi_core.puzzles.position import PegMove, Position, after
from hanoi_core.puzzles.puzzle import Move, Puzzle
from hanoi_core.puzzles.template import Template
from hanoi_core.reading.answer import AnswerReader, GivenMoves
from hanoi_core.reading.names import choose_labels
from hanoi_core.reading.parsing.positions import is_stated_as
from hanoi_core.reading.transcript import POSITION_NOT_KEPT
from hanoi_core.solving.move_list import MoveList, certainty, distance_within, plan_within

T = TypeVar("T")


@dataclass(frozen=True)
class TracedMove:
    """Where one move of an answer, made or refused, leaves the disks."""

    move: int
    position: Position
    distance: int | None

    def as_dict(self) -> dict[str, Any]:
        distance = None if self.distance is None else to_digits(self.distance)
        return {"move": self.move, "position": list(map(list, self.position)), "distance": distance}


@dataclass(frozen=True)
class Verdict:
    """What an answer achieves. docs/grading.md gives the meaning of each field."""

    legal: bool
    solved: bool
    optimal: bool | None
    cycle_free: bool
    length: int
    valid_moves: int
    read_as: tuple[str, ...]
    error: Mistake | None
    position: Position
    remaining: int | None
    hint: Move | None
    shortest: int | None
    optimality: str | None
    first_detour: int | None
    number: int | None
    unknown: tuple[str, ...]
    lines: tuple[tuple[int, int], ...] | None = None
    truncated: bool = False
    score: float | None = None
    first_wrong_position: int | None = None
    doubts: tuple[Doubt, ...] = ()
    violations: tuple[Mistake, ...] = ()
    violation_count: int = 0
    trace: tuple[TracedMove, ...] | None = None

    def as_dict(self) -> dict[str, Any]:
        """Return the verdict as the API gives it, with big integers as strings."""
        big = {"remaining": self.remaining, "shortest": self.shortest, "number": self.number}
        answer = {
            **vars(self),
            **{name: None if value is None else to_digits(value) for name, value in big.items()},
            "read_as": list(self.read_as),
            "error": self.error and asdict(self.error),
            "position": list(map(list, self.position)),
            "hint": self.hint and self.hint.as_dict(),
            "unknown": list(self.unknown),
            "lines": None if self.lines is None else list(map(list, self.lines)),
            "doubts": list(map(asdict, self.doubts)),
            "violations": list(map(asdict, self.violations)),
            "trace": [move.as_dict() for move in self.trace or ()],
        }
        if self.trace is None:
            del answer["trace"]
        return answer


def verify(
    puzzle: Puzzle,
    moves: GivenMoves | bytes,
    *,
    template: str | None = None,
    extract: bool = False,
    on_illegal: str = "stop",
    trace: bool = False,
    disk_numbers: str = "smallest_1",
    charset: str | None = None,
    peg_numbers: Collection[str] = (),
    effort: Effort = QUICK,
) -> Verdict:
    """Grade an answer: text, a file's bytes, or a list of moves.

    A wrong or unreadable answer gets a verdict. One whose pegs cannot be told apart raises
    `AmbiguousAnswer`. `peg_numbers` are those that other answers of the same source use, which may
    show whether this one counts its pegs from 0.

    >>> from hanoi_core import make_puzzle
    >>> verdict = verify(make_puzzle(2), "A->B, A->C, B->A, A->C")
    >>> verdict.solved, verdict.optimal, verdict.first_detour
    (True, False, 3)
    """
    on_illegal = ON_ILLEGAL[find_name("on_illegal", on_illegal, ON_ILLEGAL)]
    extract, trace = as_flag("extract", extract), as_flag("trace", trace)
    budget, skips = Budget(effort), on_illegal == "skip"
    parsed_template = None if template is None else Template(template)
    reader = AnswerReader(puzzle, budget, parsed_template, extract, disk_numbers)
    given = decode_text(moves, charset) if isinstance(moves, bytes) else moves
    row = own_row(given, puzzle, parsed_template) if isinstance(given, str) else None
    reading = reader.read(row or given)
    answer = reading.answer
    puzzle = replace(puzzle, labels=choose_labels(puzzle, answer.different_moves(), peg_numbers))
    referee = Referee(puzzle, skips)
    game = referee.play([item.move for item in answer.items], answer.readable, budget)
    path, position = game.path, game.position
    tried = len(game.is_made)
    if trace and tried > MAX_TRACED_MOVES:
        detail = f"is for up to {MAX_TRACED_MOVES:,} moves, and the answer tries {tried:,}"
        raise InvalidField("trace", detail)
    refused = refused_moves(reading, game, referee)
    error = refused[0] if refused else unreadable_line(reading, reader, given)
    solved = position == puzzle.goal and not answer.unreadable and (skips or not refused)

    # A distance that is out of reach is None, and the fields that need it are listed as unknown.
    measurer = _Measurer(puzzle, budget)
    shortest = measurer.attempt(lambda: distance_within(puzzle, budget), "shortest", "optimality")
    if solved and not error and shortest is None:
        measurer.unknown.append("optimal")
    rest = measurer.attempt(lambda: measurer.rest_from(position), "remaining", "hint")
    is_on_shortest_path = (
        rest is not None and shortest is not None and len(path) + rest.length <= shortest
    )
    detour = None
    if len(path) and shortest is None:
        measurer.unknown.append("first_detour")
    elif len(path) and shortest is not None and not is_on_shortest_path:
        detour = measurer.attempt(lambda: measurer.first_detour(path, shortest), "first_detour")
    wrong_position = _first_wrong_position(game, answer.stated, budget)
    if wrong_position is None and POSITION_NOT_KEPT in answer.items:
        measurer.unknown.append("first_wrong_position")
    traced = tuple(measurer.trace(game)) if trace else None
    return Verdict(
        legal=not error,
        solved=solved,
        optimal=solved and not error and (None if shortest is None else is_on_shortest_path),
        cycle_free=is_on_shortest_path or not has_cycle(path, budget),
        length=len(answer.codes),
        valid_moves=len(path),
        read_as=puzzle.labels,
        error=error,
        position=position,
        remaining=rest.length if rest else None,
        hint=next(rest.moves(0, 1), None) if rest else None,
        shortest=shortest,
        optimality=None if shortest is None else certainty(puzzle),
        first_detour=detour,
        number=_solution_number(puzzle, path) if solved else None,
        unknown=tuple(measurer.unknown),
        lines=answer.spans if reading.is_text else None,
        truncated=answer.truncated,
        score=_score(shortest, rest.length, solved) if rest and shortest is not None else None,
        first_wrong_position=wrong_position,
        doubts=doubts_about(given, reading, game, referee, reader),
        violations=refused if skips else (),
        violation_count=len(game.is_made) - len(path) if skips else 0,
        trace=traced,
    )


def _score(shortest: int, remaining: int, solved: bool) -> float:
    """Return the fraction of the distance that was covered. An unsolved answer is a move short."""
    if solved or remaining >= shortest:
        return float(solved)
    # With over 53 disks, one move short would round to 1.
    return min((shortest - max(1, remaining)) / shortest, nextafter(1, 0))


def _first_wrong_position(
    game: Game, stated: Sequence[tuple[int, Position]], budget: Budget
) -> int | None:
    """Return the number of the first move after which the answer states a wrong position.

    `stated` pairs a number of moves with the position claimed after them. A claim after a refused
    move is not judged. Nor is one before the first move: it may well be the goal.
    """
    path, position, played = game.path, game.path.start, 0
    made_so_far = np.cumsum(game.is_made, dtype=np.int32) if stated else ()
    for move_number, claimed in budget.charged(stated):
        if 0 < move_number <= len(made_so_far) and game.is_made[move_number - 1]:
            made = int(made_so_far[move_number - 1])
            position, played = path.advance(position, played, made), made
            if not is_stated_as(claimed, position):
                return move_number
    return None


class _Measurer:
    """A finder of distances, of which some may be out of reach where they take a search."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self.unknown: list[str] = []
        """The names of the verdict's fields that could not be computed."""

    def attempt(self, compute: Callable[[], T], *fields: str) -> T | None:
        """Return `compute()`, or if that is out of reach, None, and add `fields` to `unknown`."""
        try:
            return compute()
        except (NeedsSearch, TooLarge):
            self.unknown += fields
            return None

    def rest_from(self, position: Position) -> MoveList:
        """Return a shortest solution from a position to the goal."""
        moved = self._puzzle.starting_at(position)
        return MoveList(moved, plan_within(moved, self._budget))

    def trace(self, game: Game) -> Iterator[TracedMove]:
        """Yield the position and distance after each tried move.

        Once a distance is out of reach, no new one is looked for.
        """
        path, position = game.path, game.path.start
        peg_moves = map(PegMove, path.disks.tolist(), path.sources.tolist(), path.targets.tolist())

        @cache
        def distance_from(position: Position) -> int | None:
            if "trace" in self.unknown:
                return None
            moved = self._puzzle.starting_at(position)
            return self.attempt(lambda: distance_within(moved, self._budget), "trace")

        for number, is_made in enumerate(self._budget.charged(game.is_made.tolist()), 1):
            position = after(position, next(peg_moves)) if is_made else position
            yield TracedMove(number, position, distance_from(position))

    def first_detour(self, path: PlayedPath, shortest: int) -> int | None:
        """Return the number of the first move that leaves every shortest path, or None.

        A path that has once left them never regains one, so this bisects.
        """
        good, position = 0, path.start
        bad = min(len(path), shortest) + 1
        while bad - good > 1:
            middle = (good + bad) // 2
            reached = path.advance(position, good, middle)
            self._budget.charge(middle - good)
            left = distance_within(self._puzzle.starting_at(reached), self._budget)
            if middle + left <= shortest:
                good, position = middle, reached
            else:
                bad = middle
        return bad if bad <= len(path) else None


def _solution_number(puzzle: Puzzle, path: PlayedPath) -> int | None:
    """Return a solution's number, from 1, in the puzzle's enumeration.

    Return None if the path is not listed there, or if the enumeration is not a counted one.
    """
    enumeration = Enumeration.of(puzzle)
    if not enumeration or enumeration.is_searched or len(path) not in enumeration.family.lengths:
        return None
    peg_moves = list(
        map(PegMove, path.disks.tolist(), path.sources.tolist(), path.targets.tolist())
    )
    identity = enumeration.family.identify(peg_moves)
    index = None if identity is None else enumeration.family.index_of(identity)
    return None if index is None else index + 1
