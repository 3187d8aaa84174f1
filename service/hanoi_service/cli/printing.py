"""The API's answers, computed here and written to standard output."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from tqdm import tqdm

from hanoi_contract.json_writing import json_bytes
from hanoi_contract.pages import Page, with_items
from hanoi_contract.schemas.answer_schema import AnswerSchema
from hanoi_contract.schemas.distances import DistancePageSchema, distance_list
from hanoi_contract.schemas.drawing import PuzzlesQuery, PuzzlesSchema, draw_puzzles_answer
from hanoi_contract.schemas.grading import AnswerToGrade, VerdictSchema
from hanoi_contract.schemas.lists import Paging
from hanoi_contract.schemas.moves import (
    HintSchema,
    MovePageSchema,
    PuzzleListQuery,
    about_hint,
    about_moves,
)
from hanoi_contract.schemas.solutions import (
    SampleQuery,
    SolutionCountSchema,
    SolutionLengthsSchema,
    SolutionPageSchema,
    SolutionsQuery,
    about_count,
    about_enumeration,
    about_lengths,
    draw_sample,
)
from hanoi_core import THOROUGH, Enumeration, Puzzle, distances, hint, solve
from hanoi_core.serving import Pageable, coalesced, pageable_moves, pageable_solutions

_BAR_AFTER_SECONDS = 0.5
# Beyond this a bar would never visibly move, and its arithmetic would overflow.
_MOST_ON_A_BAR = 10**24
_ENDLESS = 10**100


def print_moves(query: PuzzleListQuery) -> None:
    moves = solve(query.puzzle, THOROUGH)
    items = pageable_moves(moves, query.paging.style)
    if query.paging.style.format != "json":
        _print_stream(items, query.paging, "moves")
        return
    _write_line(Page(items, query.paging, "/v1/moves").blocks(MovePageSchema, about_moves(moves)))


def print_distances(query: PuzzleListQuery) -> None:
    items, about = distance_list(
        query.puzzle, distances(query.puzzle, THOROUGH), query.paging.style
    )
    if query.paging.style.format != "json":
        _print_stream(items, query.paging, "distances")
        return
    _write_line(Page(items, query.paging, "/v1/distances").blocks(DistancePageSchema, about))


def _with_thorough_effort(enumeration: Enumeration) -> Enumeration:
    return replace(enumeration, effort=THOROUGH)


def print_solutions(query: SolutionsQuery) -> None:
    items = pageable_solutions(_with_thorough_effort(query.enumeration), query.paging.style)
    if query.paging.style.format != "json":
        _print_stream(items, query.paging, "solutions")
        return
    about = about_enumeration(query.enumeration)
    _write_line(Page(items, query.paging, "/v1/solutions").blocks(SolutionPageSchema, about))


def print_count(enumeration: Enumeration, by_length: bool) -> None:
    if by_length:
        _print_answer(SolutionLengthsSchema, about_lengths(_with_thorough_effort(enumeration)))
    else:
        _print_answer(SolutionCountSchema, about_count(_with_thorough_effort(enumeration)))


def print_sample(query: SampleQuery) -> None:
    items, about = draw_sample(_with_thorough_effort(query.enumeration), query.draw)
    blocks = items.blocks(0, query.draw.count)
    if query.draw.style.format == "json":
        _write_line(with_items(about, blocks))
    else:
        _write(chain([items.preamble], blocks))


def print_hint(puzzle: Puzzle) -> None:
    _print_answer(HintSchema, about_hint(puzzle, hint(puzzle, THOROUGH)))


def print_puzzles(query: PuzzlesQuery) -> None:
    _print_answer(PuzzlesSchema, draw_puzzles_answer(query))


def print_verdict(answer: AnswerToGrade) -> bool:
    """Print the verdict, and return whether the answer solves the puzzle."""
    verdict = answer.verdict()
    _print_answer(VerdictSchema, verdict)
    return verdict.solved


def _print_answer(schema: type[AnswerSchema], value: object) -> None:
    _write_line([json_bytes(schema.to_answer(value))])


def _print_stream(items: Pageable, paging: Paging, unit: str) -> None:
    """Print the window as lines, with a progress bar in `unit`s if they go to a file."""
    # Solutions that have not been counted are simply printed until they end.
    total = _ENDLESS + paging.window.offset if items.total is None else items.total
    count = paging.window.size(total)
    blocks = coalesced(items.blocks(paging.window.offset, count))
    if sys.stderr.isatty() and _is_neither_terminal_nor_pipe(sys.stdout.fileno()):
        blocks = _with_bar(blocks, count, unit)
    _write(chain([items.preamble], blocks))


def _is_neither_terminal_nor_pipe(descriptor: int) -> bool:
    """Return whether a progress bar is safe beside output to this descriptor.

    A bar would garble a terminal's lines, and those of a pager at the end of a pipe.
    """
    return not os.isatty(descriptor) and not stat.S_ISFIFO(os.fstat(descriptor).st_mode)


def _with_bar(blocks: Iterable[bytes], count: int, unit: str) -> Iterator[bytes]:
    """Pass the blocks on, and move a progress bar by one for each line in them."""
    total = count if count < _MOST_ON_A_BAR else None
    with tqdm(total=total, unit=f" {unit}", unit_scale=True, delay=_BAR_AFTER_SECONDS) as bar:
        for block in blocks:
            yield block
            bar.update(block.count(b"\n"))


def _write_line(blocks: Iterable[bytes]) -> None:
    _write(chain(blocks, [b"\n"]))


def _write(blocks: Iterable[bytes]) -> None:
    """Write to standard output. Stop quietly if the reader closes the pipe, as `head` does."""
    try:
        sys.stdout.buffer.writelines(blocks)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise
