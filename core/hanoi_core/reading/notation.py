"""An answer's notation, as a sample of its lines shows it, and the reading of one line in it."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from hanoi_core.budget import Budget
from hanoi_core.errors import AmbiguousAnswer
from hanoi_core.position import Position
from hanoi_core.puzzle import Puzzle
from hanoi_core.reading.lines import LineReader, NoMoves, Reading
from hanoi_core.reading.names import WrittenMove, keys_of, usual_names, word_namings
from hanoi_core.reading.positions import position_finder
from hanoi_core.reading.shapes import Shape, ShapeFinder, Tokens, grouped
from hanoi_core.reading.tables import Table, notice_counting
from hanoi_core.reading.tokens import clauses, is_word, tokenizer
from hanoi_core.rendering.style import Template

_LONGEST_SHAPED_LINE = 400
_MOST_SHAPES = 4
_MOST_CLAUSES = 100
_DOTS = r"(?:\.{3}|…|⋮|\. \. \.)"
_LEFT_OUT = r"\b(?:omitted|truncated|more moves|remaining moves|and so on)\b"
_COMMENT = r"(?:#|//|/\*)"
_ELIDING_LINE = re.compile(
    rf"""[\s\[(*_|"'-]*+{_DOTS}"""
    rf"|\s*+{_COMMENT}\s*+{_DOTS}\W*$"
    rf"|\s*+(?:{_COMMENT}|[(\[]|\*\().{{0,80}}{_LEFT_OUT}",
    re.IGNORECASE,
)
_ELISION_AFTER_MOVES = re.compile(rf"""(?P<comment>{_COMMENT}) ?{_DOTS}\W*$|["']?{_DOTS}""")
_DRAWING = re.compile(r"[\d\s|│=_*#()\[\]-]*")
_BARE_PEGS = re.compile(r"[|│] {2,}[|│]")
_STATES_THE_GOAL = re.compile(r"\b(?:goal|target|desired|expected)\b")
_COUNTER = re.compile(
    r"\W{0,6}(?:(?:step|move) ?#?)?(\d{1,9})(?:[.):]|\*\*|(?<=[a-z] \d) )", re.IGNORECASE
)


class Kind(Enum):
    """What a line is."""

    MOVES = auto()
    QUIET = auto()
    """Blank, a heading, a comment, a position or a picture: it may stand anywhere."""
    PROSE = auto()
    """Harmless above or below the moves, but not among them."""
    UNREADABLE = auto()
    """It may be meant as a move."""
    ELISION = auto()
    """It stands for moves that are left out."""


class Line(NamedTuple):
    """What one line says."""

    kind: Kind
    moves: Sequence[WrittenMove] = ()
    position: Position | None = None
    position_first: bool = False
    """Whether the position comes before the line's moves."""
    breaks_off: bool = False
    """Whether moves are left out after these."""


def line_of(reading: Reading) -> Line:
    if isinstance(reading, NoMoves):
        return Line(Kind.PROSE if reading is NoMoves.PROSE else Kind.UNREADABLE)
    return Line(Kind.MOVES if reading else Kind.QUIET, reading)


class Notation:
    """How one answer writes its moves. `in_prose` says that most of its lines may be other text."""

    def __init__(
        self,
        puzzle: Puzzle,
        template: Template | None,
        sample: Sequence[str],
        budget: Budget,
        in_prose: bool = False,
    ) -> None:
        self._puzzle = puzzle
        self.reader = LineReader(puzzle, template, budget)
        self._positions = position_finder(puzzle)
        self.table = Table.find(sample, puzzle.pegs)
        self._above_table = set(sample[: sample.index(self.table.header)] if self.table else ())
        self._shapes: list[Shape] = []
        self._decorations: set[Tokens] = set()
        self._numbers_are_moves = not self.table
        self._has_drawings = False
        lines = [line for line in sample if line.strip()]
        if self.table and not in_prose:
            return
        notice_counting(lines, puzzle.disks, self.reader)
        self._has_drawings = self._shows_drawings(lines)
        readings = {line: self.read(line) for line in dict.fromkeys(lines)}
        if names := self._other_names([m for line in readings.values() for m in line.moves]):
            self.reader = LineReader(puzzle, template, budget, names)
            notice_counting(lines, puzzle.disks, self.reader)
            readings = {line: self.read(line) for line in readings}
        moving = [line for line in lines if readings[line].moves]
        self._numbers_are_moves = 2 * sum(line.strip().isdecimal() for line in moving) > len(moving)
        unread = {
            line
            for line, reading in readings.items()
            if not self.is_clean(reading)
            and not (reading.position and self._is_only_a_position(line))
        }
        if unread:
            self._learn(lines, unread, may_shape=not self.reader.has_template, in_prose=in_prose)
            self._numbers_are_moves &= not self._shapes
        if unread and not (moving or self._shapes or self.reader.has_template):
            # A program may print all its moves on one line.
            pieces = list(islice(clauses(max(lines, key=len)), _MOST_CLAUSES))
            if len(pieces) > 2:
                self._learn(pieces, set(pieces), may_shape=True, in_prose=in_prose)

    @property
    def names(self) -> frozenset[str]:
        return self.reader.names.union(*(shape.names for shape in self._shapes))

    @property
    def reads_by_known_forms(self) -> bool:
        return not (self.table or self._shapes)

    def is_clean(self, line: Line) -> bool:
        """Whether it is moves between pegs that the puzzle may have."""
        names = self.names
        return bool(line.moves) and all(m.source in names and m.target in names for m in line.moves)

    def _shows_drawings(self, lines: Sequence[str]) -> bool:
        """Whether towers are drawn in bars and numbers, between moves that are written in words."""
        bars = sum(bool(_DRAWING.fullmatch(line) and _BARE_PEGS.search(line)) for line in lines)
        if bars < 2:
            return False
        moves = sum(bool(self.read(line).moves) for line in lines if not _DRAWING.fullmatch(line))
        return 0 < moves <= 3 * bars

    def _is_row_of_pegs(self, line: str) -> bool:
        words = line.lower().split(None, self._puzzle.pegs)
        return len(words) == len(self.names.intersection(words)) == self._puzzle.pegs

    def _other_names(self, moves: Sequence[WrittenMove]) -> frozenset[str] | None:
        """Such as `mid` or `source`, if most moves use them."""
        uses = Counter(name for move in moves for name in move[1:])

        def share(names: frozenset[str]) -> int:
            return sum(map(uses.__getitem__, names))

        usual = usual_names(self._puzzle)
        if share(usual) == uses.total():
            return None
        best = max(map(keys_of, word_namings(self._puzzle)), key=share)
        return best | usual if share(best) > max(share(usual), uses.total() // 2) else None

    def _is_only_a_position(self, line: str) -> bool:
        return len(self.tokens(self._beside_position(line))) < 4

    def _beside_position(self, line: str) -> str:
        text = self.reader.plain(line[:_LONGEST_SHAPED_LINE])
        finder = self._positions
        stated = finder.find(text) if finder.may_be_in(text) else None
        return f"{stated.before} {stated.after}" if stated else text

    def tokens(self, text: str) -> Tokens:
        return tokenizer(self.reader.names)(text)

    def _learn(
        self, lines: Sequence[str], unread: set[str], may_shape: bool, in_prose: bool
    ) -> None:
        """The shapes of lines that the known forms do not read: moves, or else decoration."""
        tokens = {line: self.tokens(self._beside_position(line)) for line in dict.fromkeys(lines)}
        unread_tokens = {tuple(tokens[line]) for line in unread}
        known = sum(line not in unread and bool(self.read(line).moves) for line in lines)
        finder = ShapeFinder(self._puzzle)
        shaped = [tokens[line] for line in lines if tokens[line]]

        def is_mostly_unread(group: Sequence[Tokens]) -> bool:
            return 2 * sum(tuple(each) in unread_tokens for each in group) > len(group)

        groups = list(filter(is_mostly_unread, grouped(shaped, finder.all_names.__contains__)))
        for group in groups[: _MOST_SHAPES * 5] if may_shape else ():
            moves_so_far = known + sum(map(self._is_shaped, shaped))
            if len(self._shapes) < _MOST_SHAPES and self._may_be_moves(
                group, moves_so_far, in_prose
            ):
                self._try_shape(finder, group, is_main=len(group) > moves_so_far and not in_prose)
        if may_shape and not known and not self._shapes and not in_prose:
            for group in grouped(shaped, is_word)[:1]:
                if is_mostly_unread(group) and (shape := finder.shape_with_other_names(group)):
                    self._shapes.append(shape)
        moves = known + sum(map(self._is_shaped, shaped))
        self._decorations = {
            _without_numbers(group[0])
            for group in groups
            if len(group) >= max(2, moves / 3) and moves
        }

    def _may_be_moves(self, group: Sequence[Tokens], moves_so_far: int, in_prose: bool) -> bool:
        """A lone line shows too little, and a few lines beside many moves are remarks on them."""
        if in_prose:
            return len(group) >= max(3, moves_so_far)
        if len(group) == 1:
            return not moves_so_far and not self.reader.opens_with_a_move(" ".join(group[0]))
        return len(group) >= moves_so_far / 3

    def _try_shape(self, finder: ShapeFinder, group: Sequence[Tokens], is_main: bool) -> None:
        try:
            if shape := finder.shape_of(group):
                self._shapes.append(shape)
        except AmbiguousAnswer:
            # Beside other moves such lines are left unreadable, which is as loud.
            if is_main and len(group) > 1:
                raise

    def _is_shaped(self, tokens: Tokens) -> bool:
        return any(shape.match(tokens) for shape in self._shapes)

    def read(self, line: str) -> Line:
        if len(line) < _LONGEST_SHAPED_LINE and _ELIDING_LINE.match(line):
            return Line(Kind.ELISION)
        whole = self._read_with_position(line)
        has_dots = "..." in line or "…" in line
        if not has_dots or whole.position or not (dots := _ELISION_AFTER_MOVES.search(line)):
            return whole
        before = line[: dots.start()].rstrip()
        leading = self._read_with_position(before)
        if not leading.moves:
            return Line(Kind.ELISION) if before.endswith("[") and not whole.moves else whole
        is_in_a_comment = re.search(_COMMENT, before)
        # As in "Moving disk 1 from A to C... done".
        is_lone_move = len(leading.moves) == 1 and len(whole.moves) < 2 and before[-1] != ","
        is_punctuation = is_lone_move and not dots["comment"] and not re.search(_LEFT_OUT, line)
        return whole if is_in_a_comment or is_punctuation else leading._replace(breaks_off=True)

    def _read_with_position(self, line: str) -> Line:
        if (
            self.table
            and line not in self._above_table
            and (row := self.table.read(line, self.reader))
        ):
            return line_of(row.reading)._replace(
                position=row.position or self._position_in(row.state)
            )
        finder = self._positions
        stated = finder.find(self.reader.plain(line)) if finder.may_be_in(line) else None
        if not stated:
            return self._read_moves(line)
        rest = self._read_moves(f"{stated.before} {stated.after}".strip())
        if rest.moves:
            is_first = not self._read_moves(stated.before).moves and len(stated.after) > len(
                stated.before
            )
            return rest._replace(position=stated.position, position_first=is_first)
        if rest.kind is Kind.UNREADABLE and not self._is_only_a_position(line):
            return rest
        return Line(
            Kind.QUIET, position=None if _STATES_THE_GOAL.search(stated.before) else stated.position
        )

    def _position_in(self, cell: str) -> Position | None:
        stated = self._positions.find(self.reader.plain(cell)) if cell else None
        return stated.position if stated else None

    def _read_moves(self, text: str) -> Line:
        if self._has_drawings and (_DRAWING.fullmatch(text) or self._is_row_of_pegs(text)):
            return Line(Kind.QUIET)
        is_short = len(text) < _LONGEST_SHAPED_LINE
        tokens = self.tokens(self.reader.plain(text)) if self._shapes and is_short else ()
        for shape in self._shapes:
            if own := shape.match(tokens):
                return Line(Kind.MOVES, [shape.move(own)])
        is_count = is_short and text.strip().isdecimal() and not self._numbers_are_moves
        line = Line(Kind.PROSE) if is_count else line_of(self.reader.read(text))
        if not line.moves and self._shapes and (moves := self._shaped_run(text)):
            return Line(Kind.MOVES, moves)
        if line.moves or not is_short:
            return line
        if text.rstrip()[-1:] != ":" and any(shape.resembles(tokens) for shape in self._shapes):
            return Line(Kind.UNREADABLE)
        if self._decorations and line.kind is Kind.PROSE:
            tokens = tokens or self.tokens(self.reader.plain(text))
            return Line(Kind.QUIET) if _without_numbers(tokens) in self._decorations else line
        return line

    def _shaped_run(self, text: str) -> list[WrittenMove] | None:
        """The moves of a line that holds several, each of them in a learned shape."""
        moves = []
        for clause in self.reader.budget.charged(clauses(text)):
            tokens = self.tokens(self.reader.plain(clause))
            shape = next((shape for shape in self._shapes if shape.match(tokens) == tokens), None)
            if not shape:
                return None
            moves.append(shape.move(tokens))
        return moves

    def counter_of(self, line: str) -> int | None:
        """The number that a line of one move gives that move, if it gives one."""
        tokens = self.tokens(self._beside_position(line))
        for shape in self._shapes:
            if own := shape.match(tokens):
                return None if shape.counter is None else int(own[shape.counter])
        if self.table and (counter := self.table.counter_of(line)) is not None:
            return counter
        found = _COUNTER.match(line)
        return int(found[1]) if found else None

    def form_of(self, line: str) -> Tokens:
        """Lines of moves that are written alike have the same form, whatever their list marks."""
        text, marked = self.reader.tidy(self._beside_position(line))
        tokens = [
            t for t in self.tokens(text[marked:]) if not t.isdecimal() and t not in self.names
        ]
        return tuple(tokens[:2])


def _without_numbers(tokens: Tokens) -> Tokens:
    return tuple("0" if token.isdecimal() else token for token in tokens)
