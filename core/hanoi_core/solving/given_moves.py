"""Moves that a caller gives in our own form, `1AC 2AB`, to have them drawn or stepped through."""

from collections import defaultdict

from hanoi_core.errors import InvalidField, quoted
from hanoi_core.limits import MAX_GIVEN_MOVES
from hanoi_core.puzzles.labels import fold
from hanoi_core.puzzles.position import PegMove, Position, after
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.solvers.plan import plan_of_moves
from hanoi_core.solving.move_list import MoveList

_MOST_MOVES_SUGGESTED = 6


def given_moves(puzzle: Puzzle, text: str) -> MoveList:
    """Return the moves in `text`, which need not reach the goal. Refuse one that is not legal.

    A label may hold digits or spaces, so a move is told by which legal one its words spell.
    """
    words, labels = fold(text).replace(",", " ").split(), list(map(fold, puzzle.labels))
    directions: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
    for source, target in puzzle.rules.allowed:
        directions[(labels[source] + labels[target]).replace(" ", "")].append((source, target))
    most_words = 1 + 2 * max(len(f"1{label}1".split()) - 1 for label in puzzle.labels)

    def spelled_by(position: Position, spelling: str) -> PegMove | None:
        for digits in range(1, len(str(puzzle.disks)) + 1):
            for source, target in directions.get(spelling[digits:], ()):
                is_legal = not puzzle.rules.fault(position, source, target)
                if is_legal and str(position[source][-1]) == spelling[:digits]:
                    return PegMove(position[source][-1], source, target)
        return None

    position, peg_moves, taken = puzzle.start, list[PegMove](), 0
    while taken < len(words):
        if len(peg_moves) == MAX_GIVEN_MOVES:
            raise InvalidField("moves", f"may have at most {MAX_GIVEN_MOVES:,} moves")
        for size in range(most_words, 0, -1):
            if peg_move := spelled_by(position, "".join(words[taken : taken + size])):
                break
        else:
            word = text.replace(",", " ").split()[taken:][:1] or words[taken:]
            raise _illegal(puzzle, position, len(peg_moves) + 1, word[0])
        peg_moves.append(peg_move)
        position, taken = after(position, peg_move), taken + size
    return MoveList(puzzle, plan_of_moves(peg_moves))


def _illegal(puzzle: Puzzle, position: Position, number: int, word: str) -> InvalidField:
    legal = list(map(puzzle.named, puzzle.rules.legal_steps(position)))[:_MOST_MOVES_SUGGESTED]
    examples = " ".join(f"{move.disk}{move.source}{move.target}" for move in legal)
    advice = f", as these are: {examples}" if legal else ""
    return InvalidField("moves", f"move {number}, {quoted(word)}, is not legal there{advice}")
