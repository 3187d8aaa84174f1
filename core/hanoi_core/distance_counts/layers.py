"""Breadth-first search of a whole puzzle, which keeps three bits for each position.

A *layer* is the positions at one distance. It is a bitmap, so that a wide one fits in memory, with
a list of the bitmap's words that are in use, so that a narrow one takes no time. State 130 is bit 2
of word 2. `StateSpace` defines states and their halves.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.budget import Budget
from hanoi_core.compiling import compiled, trailing_zeros
from hanoi_core.solvers.search.state_space import BOTH_PEGS_EMPTY, States, StateSpace

_MOVES_BETWEEN_CHARGES = 1 << 23
_ROUNDS = 200
"""The number of equal rounds in which the work is timed, to estimate the time that is left."""
_WIDE_LAYER = 64
"""A layer that uses one word in so many is put in order, so that its moves stay in the cache."""

# A cursor is an array that says where the search has paused. Its entries are: which side of
# `_Bitmaps` is the layer at hand; how many of that layer's words are read, and how many it uses;
# how many words the next layer uses; the positions found in this layer; the sizes written to the
# block; the positions reached in all; and the last of those.
_SIDE, _NEXT_WORD, _WORDS, _COMING_WORDS, _IN_LAYER, _LAYERS, _REACHED, _LAST_STATE = range(8)


class _Bitmaps(NamedTuple):
    """The search's memory. Of each pair, one side is the layer at hand, and the other the next."""

    reached: NDArray[np.int64]
    """The bitmap of the positions that have been counted."""
    layers: NDArray[np.int64]
    """The two layers' bitmaps. Positions that were reached before are dropped on reading."""
    words_in_use: NDArray[np.int32]
    """The indexes of the words that are not 0, for each of the two layers."""


class LayerSearch:
    """A search that goes outward from the goal, with every move turned round."""

    def __init__(self, space: StateSpace, goal: int, budget: Budget) -> None:
        self._space, self._budget = space, budget
        small, large = zip(*space.reversed().change_tables, strict=True)
        self._changes = np.stack(small, axis=1), np.stack(large, axis=1)
        words = space.size // 64 + 1
        self._bitmaps = _Bitmaps(
            np.zeros(words, np.int64),
            np.zeros((2, words), np.int64),
            np.zeros((2, words + 1), np.int32),
        )
        self._bitmaps.layers[0, goal // 64] = np.int64(1) << np.int64(goal % 64)
        self._bitmaps.words_in_use[0, 0] = goal // 64
        self._cursor = np.zeros(8, np.int64)
        self._cursor[_WORDS] = 1

    @property
    def last_state(self) -> int:
        """The state that was reached last. After the search, it is one of the farthest."""
        return int(self._cursor[_LAST_STATE])

    def blocks(self, layers_per_block: int) -> Iterator[NDArray[np.int64]]:
        """Run the search, and yield the layers' sizes, up to `layers_per_block` at a time.

        One array is filled again and again, so copy each block before asking for the next.
        """
        space, cursor, budget = self._space, self._cursor, self._budget
        sizes = np.zeros(min(layers_per_block, space.size), np.int64)
        while cursor[_WORDS]:
            _search_on(*self._changes, space.split, self._bitmaps, cursor, sizes)
            before, budget.done = budget.done, int(cursor[_REACHED])
            budget.charge(budget.done - before)
            rounds_left = (space.size - budget.done) * _ROUNDS // space.size
            rounds_left_before = (space.size - before) * _ROUNDS // space.size
            for rounds in reversed(range(rounds_left, rounds_left_before)):
                budget.effort.countdown(rounds)
            if cursor[_LAYERS] == len(sizes) or (cursor[_LAYERS] and not cursor[_WORDS]):
                yield sizes[: cursor[_LAYERS]]
                cursor[_LAYERS] = 0


@compiled
def _search_on(
    small_changes: States,
    large_changes: States,
    split: int,
    bitmaps: _Bitmaps,
    cursor: NDArray[np.int64],
    layer_sizes: NDArray[np.int64],
) -> None:
    """Continue the search from `cursor`, and update the cursor, the bitmaps and `layer_sizes`.

    It pauses when it is time to charge the budget, or when `layer_sizes` is full. `cursor[_WORDS]`
    is 0 when no layer is left.
    """
    side, next_word, words, coming_words, in_layer, layers, reached, state = cursor
    kinds_of_move = small_changes.shape[1]
    stop = reached + _MOVES_BETWEEN_CHARGES // kinds_of_move
    while words and reached < stop and layers < len(layer_sizes):
        word = bitmaps.words_in_use[side, next_word]
        fresh = bitmaps.layers[side, word] & ~bitmaps.reached[word]
        bitmaps.layers[side, word] = 0
        bitmaps.reached[word] |= fresh
        while fresh:
            state = word * 64 + trailing_zeros(fresh)
            fresh &= fresh - 1
            in_layer, reached = in_layer + 1, reached + 1
            large_half, small_half = divmod(np.uint32(state), np.uint32(split))
            for kind in range(kinds_of_move):
                change, large_change = (
                    small_changes[small_half, kind],
                    large_changes[large_half, kind],
                )
                neighbour = np.uint64(
                    state + (large_change if change == BOTH_PEGS_EMPTY else change)
                )
                its_word = neighbour >> np.uint64(6)
                before = bitmaps.layers[1 - side, its_word]
                bitmaps.layers[1 - side, its_word] = before | 1 << np.int64(
                    neighbour & np.uint64(63)
                )
                # It is written in any case, and kept if it is new: a branch would cost more.
                bitmaps.words_in_use[1 - side, coming_words] = its_word
                coming_words += before == 0
        next_word += 1
        if next_word == words:
            # The layer is finished. The last one may hold nothing new, and then is not counted.
            layer_sizes[layers], layers = in_layer, layers + (in_layer > 0)
            side, words = 1 - side, coming_words
            next_word = coming_words = in_layer = 0
            if words > len(bitmaps.reached) // _WIDE_LAYER + _WIDE_LAYER:
                _put_in_order(bitmaps.layers[side], bitmaps.words_in_use[side])
    cursor[:] = side, next_word, words, coming_words, in_layer, layers, reached, state


@compiled
def _put_in_order(layer: NDArray[np.int64], words_in_use: NDArray[np.int32]) -> None:
    """Rewrite `words_in_use` so that it lists the layer's words in ascending order."""
    words = 0
    for word in range(len(layer)):
        words_in_use[words] = word
        words += layer[word] != 0
