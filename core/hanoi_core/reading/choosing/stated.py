"""Collect the positions that an answer states, and make moves of them if it has nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.errors import TooLarge
from hanoi_core.puzzles.position import Position
from hanoi_core.puzzles.puzzle import Puzzle
from hanoi_core.reading.items import Item, ItemKind, Line
from hanoi_core.reading.names import WrittenMove, peg_orders
from hanoi_core.reading.parsing.positions import in_order, move_between
from hanoi_core.reading.text import name_key
from hanoi_core.reading.transcript import (
    MAX_DIFFERENT_POSITIONS,
    POSITION_NOT_KEPT,
    Recorder,
    Transcript,
)


class StatedPosition(NamedTuple):
    """A position, with its line and the number of moves above it."""

    line: int
    moves_before: int
    position: Position


def stated_positions(
    transcript: Transcript, puzzle: Puzzle, budget: Budget
) -> Iterator[StatedPosition]:
    """Yield each position that the answer states, in order.

    Lines of one stack each make a position when they follow one another and cover the pegs.
    """
    items, orders = transcript.items, peg_orders(puzzle)
    others = transcript.others_of(ItemKind.POSITION, ItemKind.STACK)
    stacks: list[Item] = []
    previous_line = 0
    for code, line, moves_before in budget.charged(others.rows()):
        if (item := items[code]).kind is ItemKind.POSITION:
            if item.stacks:
                yield StatedPosition(line, moves_before, item.stacks)
            continue
        stacks = [*stacks[1 - puzzle.pegs :], item] if line <= previous_line + 2 else [item]
        previous_line = line
        if len(stacks) == puzzle.pegs:
            position: Position | None = tuple(stack.stacks[0] for stack in stacks)
            if position and item.peg is not None:
                position = in_order([stack.peg or "" for stack in stacks], position, orders)
            if position:
                stacks = []
                if any(position):
                    yield StatedPosition(line + 1 - puzzle.pegs, moves_before, position)


def with_positions_as_moves(
    transcript: Transcript, stated: Sequence[StatedPosition], puzzle: Puzzle, budget: Budget
) -> Transcript:
    """Return a transcript in which each position is replaced by the move that leads to it.

    A position in which no disk has changed its peg is dropped. One that no single move leads to
    becomes a broken move.
    """
    if POSITION_NOT_KEPT in transcript.items:
        raise TooLarge(f"an answer may be at most {MAX_DIFFERENT_POSITIONS:,} different positions")
    names, before = list(map(name_key, puzzle.labels)), puzzle.start
    placed: list[tuple[int, Item]] = []
    for line, _, position in budget.charged(stated):
        if move := move_between(before, position):
            disk, source, target = move
            written = WrittenMove(disk, names[source], names[target])
            placed.append((line, Item(ItemKind.MOVE, move=written)))
        elif list(map(sorted, before)) != list(map(sorted, position)):
            placed.append((line, Item(ItemKind.BROKEN)))
        before = position
    kept = transcript.others_of(ItemKind.PROSE, ItemKind.BROKEN, ItemKind.ELISION, ItemKind.UNREAD)
    placed += ((line, transcript.items[code]) for code, line, _ in kept.rows())
    placed.sort(key=lambda each: each[0])
    recorder = Recorder(budget)
    recorder.add(recorder.packed(Line([item])) for _, item in placed)
    # The recorder gave each item a line of its own, from 1, so restore the real lines.
    made, lines = recorder.transcript(), np.array([0, *(line for line, _ in placed)], np.int32)
    moves, others = (c._replace(lines=lines[c.lines]) for c in (made.moves, made.others))
    return replace(made, moves=moves, others=others)
