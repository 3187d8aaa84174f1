"""`hanoi solve`, `solutions` and `verify`: the API's answers with no server."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import BinaryIO

from tqdm import tqdm

from hanoi_core import THOROUGH, solve
from hanoi_core.reading.text import decode_text
from hanoi_core.rendering.listing import Listing, coalesced, move_listing, solution_listing
from hanoi_core.solving import window_size
from hanoi_jobs.fields import Fields, enumeration_of, puzzle_of, verdict_of
from hanoi_jobs.problems import Problem, json_bytes
from hanoi_service.answers import about_moves
from hanoi_service.pages import Page
from hanoi_service.schemas.requests import style_of

_BAR_AFTER_SECONDS = 0.5
# Beyond this a bar would never visibly move, and its arithmetic would overflow.
_MOST_ON_A_BAR = 10**24


def print_moves(fields: Fields) -> None:
    style = style_of(fields, "text")
    moves = solve(puzzle_of(fields), THOROUGH)
    extra = about_moves(moves) if style.format == "json" else None
    _print(move_listing(moves, style), fields, "moves", extra)


def print_solutions(fields: Fields) -> None:
    style, enumeration = style_of(fields, "text"), enumeration_of(fields)
    extra = {"puzzle": enumeration.as_dict()} if style.format == "json" else None
    _print(solution_listing(enumeration, style), fields, "solutions", extra)


def read_file(file: BinaryIO, most_bytes: int) -> str:
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        detail = f"the file has more than {most_bytes:,} bytes, which is HANOI_MAX_BODY_BYTES"
        raise Problem("body-too-large", detail)
    return decode_text(data)


def print_verdict(fields: Fields) -> bool:
    """Returns whether the answer solves the puzzle."""
    verdict = verdict_of(fields)
    _write([json_bytes(verdict.as_dict()) + b"\n"])
    return verdict.solved


def _print(listing: Listing, fields: Fields, name: str, page: Mapping[str, object] | None) -> None:
    if page is not None:
        _write(chain(Page(listing, fields, f"/v1/{name}").blocks(page), [b"\n"]))
        return
    offset = fields.get("offset", 0)
    count = window_size(listing.total, offset, fields.get("limit"))
    blocks = coalesced(listing.blocks(offset, count))
    if sys.stderr.isatty() and _is_file(sys.stdout.fileno()):
        blocks = _with_bar(blocks, count, name)
    _write(chain([listing.preamble], blocks))


def _is_file(descriptor: int) -> bool:
    """A bar would garble a terminal's lines, and those of a pager at the end of a pipe."""
    return not os.isatty(descriptor) and not stat.S_ISFIFO(os.fstat(descriptor).st_mode)


def _with_bar(blocks: Iterable[bytes], count: int, name: str) -> Iterator[bytes]:
    total = count if count < _MOST_ON_A_BAR else None
    with tqdm(total=total, unit=f" {name}", unit_scale=True, delay=_BAR_AFTER_SECONDS) as bar:
        for block in blocks:
            yield block
            bar.update(block.count(b"\n"))


def _write(blocks: Iterable[bytes]) -> None:
    try:
        sys.stdout.buffer.writelines(blocks)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise
