"""A list that breaks off in the middle of a move. The piece of a move is no error, and no move."""

import re
from collections.abc import Iterator, Sequence

from hanoi_core.reading.names import WrittenMove
from hanoi_core.reading.notation import Kind, Line, Notation

_TAIL = 400
_LONGEST_MOVE = 120
_CELL = r"""["']?[-\w]{1,32}["']?"""
_OPEN_MOVE = re.compile(
    rf"""(?: [\[(] \s* (?:{_CELL}\s*,\s*){{0,2}} (?:["']|["']?-?\w{{1,32}}["']?)?  # [1, 0
           | \{{ \s* (?:["'][^{{}}\[\]]*)?                                         # {{"disk": 1
        ) \s* \Z""",
    re.VERBOSE,
)
_FIRST_STRING = re.compile(r"""\[\s*["'](\w+)["']""")
_OPEN_STRING = re.compile(r'(?<=[\[,])\s*"[^"\n]*\Z')
# For a text that ends before its first move does.
_USUAL_MOVES = (
    "1{a}{b}",
    "{a} -> {b}",
    "move disk 1 from {a} to {b}",
    "move disk 1 from peg {a} to peg {b}",
)


def end_of_words(text: str) -> int:
    """`len(text.rstrip())`, without a copy of what may be hundreds of megabytes."""
    end = len(text)
    while end and (kept := len((tail := text[max(0, end - _TAIL) : end]).rstrip())) < len(tail):
        end -= len(tail) - kept
    return end


def end_of_whole_moves(text: str, notation: Notation) -> tuple[int, bool]:
    """Where the text ends without a last move whose bracket is not closed; and if it has one."""
    end = end_of_words(text)
    begin = max(0, end - _TAIL)
    found = _OPEN_MOVE.search(text, begin, end)
    # In `["1AC", "2A` the bracket is the list's, and the first string is a whole move.
    if found and (first := _FIRST_STRING.match(found[0])) and notation.read(first[1]).moves:
        found = None
    if not found and text.count('"', text.rfind("\n", 0, end) + 1) % 2 and has_open_list(text):
        found = _OPEN_STRING.search(text, begin, end)
    return (found.start(), True) if found else (end, False)


def has_open_list(text: str) -> bool:
    return "[" in text and text.count("[") - text.count("\x1b[") > text.count("]")


class LastLine:
    """Tells a last line that was cut off from one that is wrong: the first can be completed."""

    def __init__(self, notation: Notation, previous: str | None) -> None:
        """`previous` is the last line of moves before it."""
        self._notation, self._previous = notation, previous

    def read(self, line: str) -> Line:
        own, notation = self._notation.read(line), self._notation
        if (
            own.breaks_off
            or own.position
            or own.kind is Kind.ELISION
            or (line.rstrip().endswith(":") and not self._previous)
        ):
            return own
        earlier, tail, model = (
            notation.reader.last_moves(line) if notation.reads_by_known_forms else ([], line, None)
        )
        if len(own.moves) > 1 and self._are_like(own.moves[-1:], own.moves[-2]):
            return own
        model = model or self._previous
        if (
            model is None
            and own.moves
            and (notation.is_clean(own) or not self._ends_in_a_piece(own))
        ):
            return own
        for reference in (
            [model[-_LONGEST_MOVE:]]
            if model and len(model) <= _LONGEST_MOVE
            else self._models(model)
        ):
            like = next(reversed(notation.read(reference).moves), None)
            if like and own.moves and self._are_like(own.moves[-2:], like):
                return own
            if like and (whole := self._completed(tail, reference, like)) is not None:
                moves = [*earlier, *whole]
                return Line(Kind.MOVES if moves else Kind.ELISION, moves, breaks_off=True)
        return own

    def _ends_in_a_piece(self, line: Line) -> bool:
        return any(self._rests_of_names(line.moves[-1].target))

    def _models(self, long_line: str | None) -> list[str]:
        if long_line:
            return [self._notation.reader.last_moves(long_line)[2] or long_line[:_TAIL]]
        names = sorted(self._notation.reader.names)
        first, last = ("a", "c") if "a" in names else names[:2]
        return [usual.format(a=first, b=last) for usual in _USUAL_MOVES]

    def _are_like(self, moves: Sequence[WrittenMove], like: WrittenMove) -> bool:
        is_clean = self._notation.is_clean(Line(Kind.MOVES, moves))
        return is_clean and all((move.disk is None) == (like.disk is None) for move in moves)

    def _rests_of_names(self, piece: str) -> Iterator[str]:
        for name in sorted(self._notation.names):
            yield from (
                name[cut:] for cut in range(1, len(name)) if piece.lower().endswith(name[:cut])
            )

    def _completed(
        self, tail: str, reference: str, like: WrittenMove
    ) -> Sequence[WrittenMove] | None:
        """The whole moves of the tail, if the end of a move like the reference finishes it."""
        if len(tail) > _TAIL or not self._opens_alike(tail, reference):
            return None
        twice = reference * 2 if len(self._notation.read(reference * 2).moves) > 1 else reference
        endings = (twice[cut:] for cut in range(len(twice) - 1, 0, -1))
        rests = list(self._rests_of_names(tail))
        for ending in (*rests, *endings):
            for rest in ("", *rests):
                moves = self._notation.read(tail + rest + ending).moves
                if moves and self._are_like(moves, like):
                    return moves[:-1]
        return None

    def _opens_alike(self, tail: str, reference: str) -> bool:
        """So that `Moves: 7` is not taken for the start of `1AC`."""
        notation = self._notation
        own, usual = (notation.tokens(notation.reader.plain(text)) for text in (tail, reference))
        if not own or not usual or own[0].isdecimal():
            return bool(own and usual) and usual[0].isdecimal()
        starts_a_name = any(name.startswith(own[0]) for name in notation.names)
        return usual[0].startswith(own[0]) or (starts_a_name and usual[0] in notation.names)
