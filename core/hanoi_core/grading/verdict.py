"""The verdict on one answer."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, TypeVar

from hanoi_core.budget import QUICK, Budget, Effort
from hanoi_core.enumeration.solutions import Enumeration
from hanoi_core.errors import NeedsSearch, TooLarge, quoted
from hanoi_core.figures import to_digits
from hanoi_core.grading.cycles import has_cycle
from hanoi_core.grading.replay import Path, Referee
from hanoi_core.position import Position, Step
from hanoi_core.puzzle import Move, Puzzle
from hanoi_core.reading.answer import GivenMoves, read_answer
from hanoi_core.reading.coded import Answer
from hanoi_core.reading.names import choose_labels
from hanoi_core.reading.positions import is_stated_as
from hanoi_core.rendering.style import Template
from hanoi_core.solving import MoveList, certainty, distance_within, plan_within

T = TypeVar("T")


@dataclass(frozen=True)
class Mistake:
    """The first move of an answer that is illegal, or that cannot be read."""

    move: int
    line: int | None
    code: str
    detail: str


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

    def as_dict(self) -> dict[str, Any]:
        """As the API gives it: big integers are strings."""
        big = {"remaining": self.remaining, "shortest": self.shortest, "number": self.number}
        return {
            **vars(self),
            **{name: None if value is None else to_digits(value) for name, value in big.items()},
            "read_as": list(self.read_as),
            "error": self.error and asdict(self.error),
            "position": list(map(list, self.position)),
            "hint": self.hint and self.hint.as_dict(),
            "unknown": list(self.unknown),
            "lines": None if self.lines is None else list(map(list, self.lines)),
        }


def verify(
    puzzle: Puzzle,
    moves: GivenMoves,
    *,
    template: str | None = None,
    extract: bool = False,
    effort: Effort = QUICK,
) -> Verdict:
    """Grade an answer: text, a file's bytes, or a list of moves.

    A wrong or unreadable answer gets a verdict. One whose reading is in doubt raises
    `AmbiguousAnswer`.

    >>> from hanoi_core import make_puzzle
    >>> verdict = verify(make_puzzle(2), "A->B, A->C, B->A, A->C")
    >>> verdict.solved, verdict.optimal, verdict.first_detour
    (True, False, 3)
    """
    budget = Budget(effort)
    shape = None if template is None else Template(template)
    answer = read_answer(puzzle, moves, shape, extract, budget)
    puzzle = replace(puzzle, labels=choose_labels(puzzle, answer.different))
    referee = Referee(puzzle)
    readable = answer.codes[: answer.unreadable[0]] if answer.unreadable else answer.codes
    path, position = referee.play(answer.different, readable, budget)
    error = _mistake(
        answer, len(path), len(readable), referee, position, _advice(puzzle, template, extract)
    )
    solved = not error and position == puzzle.goal

    measure = _Measure(puzzle, budget)
    shortest = measure.attempt(lambda: distance_within(puzzle, budget), "shortest", "optimality")
    if solved and shortest is None:
        measure.unknown.append("optimal")
    rest = measure.attempt(lambda: measure.rest_from(position), "remaining", "hint")
    direct = rest is not None and shortest is not None and len(path) + rest.length <= shortest
    detour = None
    if len(path) and shortest is None:
        measure.unknown.append("first_detour")
    elif len(path) and shortest is not None and not direct:
        detour = measure.attempt(lambda: measure.first_detour(path, shortest), "first_detour")
    return Verdict(
        legal=not error,
        solved=solved,
        optimal=solved and (None if shortest is None else direct),
        cycle_free=direct or not has_cycle(path, budget),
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
        number=_number(puzzle, path) if solved else None,
        unknown=tuple(measure.unknown),
        lines=answer.lines,
        truncated=answer.truncated,
        score=_score(shortest, rest.length) if rest and shortest is not None else None,
        first_wrong_position=_first_wrong_position(path, answer.stated, budget),
    )


def _score(shortest: int, remaining: int) -> float:
    if remaining >= shortest:
        return 0.0 if remaining else 1.0
    return (shortest - remaining) / shortest


def _first_wrong_position(
    path: Path, stated: Sequence[tuple[int, Position]], budget: Budget
) -> int | None:
    """What stands before the first move is not judged: it may well be the goal."""
    position, played = path.start, 0
    for moves, claimed in budget.charged(stated):
        if 0 < moves <= len(path):
            position, played = path.advance(position, played, moves), moves
            if not is_stated_as(claimed, position):
                return moves
    return None


def _advice(puzzle: Puzzle, template: str | None, extract: bool) -> str:
    """The fields that were not sent, and could make a line readable."""
    helps = {
        "`extract` finds the moves in a longer reply": not extract,
        "`labels` gives the pegs other names": not puzzle.labels_given,
        "`template` gives a move another shape": template is None,
    }
    return "; ".join(advice for advice, applies in helps.items() if applies) or "check the template"


def _mistake(
    answer: Answer, played: int, readable: int, referee: Referee, position: Position, advice: str
) -> Mistake | None:
    if played < readable:
        code, detail = referee.fault(position, answer.different[answer.codes[played]])
        return Mistake(played + 1, answer.locate(played)[0], code, detail)
    if answer.unreadable:
        line, text = answer.unreadable[1]
        shown = quoted(text[:999].strip())
        detail = f"cannot read {shown} as moves, such as '1AC' or 'A -> C'; {advice}"
        return Mistake(played + 1, line, "unreadable", detail)
    return None


class _Measure:
    """Distances, of which some may be out of reach where they take a search."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self.unknown: list[str] = []

    def attempt(self, compute: Callable[[], T], *fields: str) -> T | None:
        try:
            return compute()
        except (NeedsSearch, TooLarge):
            self.unknown += fields
            return None

    def rest_from(self, position: Position) -> MoveList:
        moved = self._puzzle.starting_at(position)
        return MoveList(moved, plan_within(moved, self._budget))

    def first_detour(self, path: Path, shortest: int) -> int | None:
        """A path that has once left every shortest one never regains one, so bisect."""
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


def _number(puzzle: Puzzle, path: Path) -> int | None:
    enumeration = Enumeration.of(puzzle)
    if not enumeration or enumeration.is_searched or len(path) not in enumeration.family.lengths:
        return None
    steps = list(map(Step, path.disks.tolist(), path.sources.tolist(), path.targets.tolist()))
    identity = enumeration.family.identify(steps)
    index = None if identity is None else enumeration.family.index_of(identity)
    return None if index is None else index + 1
