"""A hash table for compiled loops. Its keys are rows of 32-bit words, of any length."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hanoi_core.compiling import compiled, inlined

Words = NDArray[np.uint32]

# A record is its value, the length of its key, and then the key. These are places in a record.
VALUE, KEY_LENGTH, KEY = range(3)
# Places in `KeyTable.used`.
WORDS, RECORDS = range(2)
_FIRST_SLOTS = 1 << 10
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)


class KeyTable(NamedTuple):
    """A record is known by where it begins in `words`. No record begins at 0."""

    words: Words
    slots: NDArray[np.uint64]
    """Each has a key's hash in its high half and its record in the low half, or is 0 if free."""
    used: NDArray[np.int64]

    @classmethod
    def empty(cls) -> "KeyTable":
        return cls(np.zeros(1, np.uint32), np.zeros(_FIRST_SLOTS, np.uint64), np.array([1, 0]))

    @property
    def size_in_bytes(self) -> int:
        """Of the words in use and the slots. Memory that was never written to costs nothing."""
        return int(self.used[WORDS]) * self.words.itemsize + self.slots.nbytes

    def with_room(self, key_length: int) -> "KeyTable":
        """The same records, in a table for which `has_room` holds."""
        words, slots, used = self
        if (needed := used[WORDS] + KEY + key_length) > len(words):
            words = np.empty(2 * needed + _FIRST_SLOTS, np.uint32)
            words[: used[WORDS]] = self.words[: used[WORDS]]
        if 2 * used[RECORDS] >= len(slots):
            slots = _rehashed(slots, np.zeros(2 * len(slots), np.uint64))
        return KeyTable(words, slots, used)


@inlined
def has_room(words: Words, slots: NDArray[np.uint64], used: NDArray[np.int64], length: int) -> bool:
    """Whether one more key of this length fits."""
    return bool(used[WORDS] + KEY + length <= len(words) and 2 * used[RECORDS] < len(slots))


@inlined
def find_or_add(words: Words, slots: NDArray[np.uint64], used: NDArray[np.int64]) -> int:
    """Return the record of the key that has been drafted as the next record, at `used[WORDS]`.

    If the key is new, the draft becomes its record. Keys are compared in full.
    """
    index = np.uint64
    draft: int = used[WORDS]
    end = KEY + words[index(draft + KEY_LENGTH)]
    mixed = index(0)
    for place in range(KEY, end):
        mixed = (mixed ^ mixed >> _HALF ^ words[index(draft + place)]) * _MULTIPLIER + index(1)
    hashed, mask = mixed >> _HALF, index(len(slots) - 1)
    slot = hashed & mask
    while slots[slot]:
        if slots[slot] >> _HALF == hashed:
            record, place = np.int64(slots[slot] & _LOW_HALF), KEY_LENGTH
            while place < end and words[index(record + place)] == words[index(draft + place)]:
                place += 1
            if place == end:
                return int(record)
        slot = (slot + index(1)) & mask
    slots[slot] = hashed << _HALF | index(draft)
    used[WORDS] += end
    used[RECORDS] += 1
    return draft


@compiled
def _rehashed(old: NDArray[np.uint64], new: NDArray[np.uint64]) -> NDArray[np.uint64]:
    mask = np.uint64(len(new) - 1)
    for entry in old:
        if entry:
            slot = entry >> _HALF & mask
            while new[slot]:
                slot = (slot + np.uint64(1)) & mask
            new[slot] = entry
    return new
