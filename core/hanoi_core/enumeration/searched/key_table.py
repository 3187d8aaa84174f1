"""A hash table for compiled loops. Its keys are rows of 32-bit words, of any length.

Its *records* lie end to end in one array: the key (7, 9) with the value 4 is the words 4, 2, 7, 9.
To look a key up, write it as a *draft* record just past the last one, and call `find_or_add`. A new
key then needs no copying.
"""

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
_HALF_BITS = np.uint64(32)
_LOW_HALF = np.uint64(0xFFFFFFFF)


class KeyTable(NamedTuple):
    """The arrays of one table. A record is known by where it begins in `words`, never at 0."""

    words: Words
    slots: NDArray[np.uint64]
    """The hash slots. Each has a key's hash in its high half and its record in the low, or is 0."""
    used: NDArray[np.int64]
    """The number of words in use, at `WORDS`, and of records, at `RECORDS`."""

    @classmethod
    def empty(cls) -> "KeyTable":
        return cls(np.zeros(1, np.uint32), np.zeros(_FIRST_SLOTS, np.uint64), np.array([1, 0]))

    @property
    def size_in_bytes(self) -> int:
        """The bytes of the slots and of the words in use. Memory never written to costs nothing."""
        return int(self.used[WORDS]) * self.words.itemsize + self.slots.nbytes

    def with_room(self, key_length: int) -> "KeyTable":
        """Return a table with the same records and room for one more key of this length.

        It shares arrays with this table, which must not be used afterwards.
        """
        words, slots, used = self
        if (needed := used[WORDS] + KEY + key_length) > len(words):
            words = np.empty(2 * needed + _FIRST_SLOTS, np.uint32)
            words[: used[WORDS]] = self.words[: used[WORDS]]
        if 2 * used[RECORDS] >= len(slots):
            slots = _rehashed(slots, np.zeros(2 * len(slots), np.uint64))
        return KeyTable(words, slots, used)


@inlined
def has_room(words: Words, slots: NDArray[np.uint64], used: NDArray[np.int64], length: int) -> bool:
    """Return whether one more key of this length fits. The slots are kept at most half full."""
    return bool(used[WORDS] + KEY + length <= len(words) and 2 * used[RECORDS] < len(slots))


@inlined
def find_or_add(words: Words, slots: NDArray[np.uint64], used: NDArray[np.int64]) -> int:
    """Return the record of the key that has been drafted as the next record, at `used[WORDS]`.

    If the key is new, the draft becomes its record. Keys are compared in full. The caller must have
    checked `has_room` before it wrote the draft.
    """
    unsigned = np.uint64
    draft: int = used[WORDS]
    record_length = KEY + words[unsigned(draft + KEY_LENGTH)]
    mixed = unsigned(0)
    for place in range(KEY, record_length):
        mixed = (
            mixed ^ mixed >> _HALF_BITS ^ words[unsigned(draft + place)]
        ) * _MULTIPLIER + unsigned(1)
    hashed, mask = mixed >> _HALF_BITS, unsigned(len(slots) - 1)
    slot = hashed & mask
    while slots[slot]:
        if slots[slot] >> _HALF_BITS == hashed:
            record, place = np.int64(slots[slot] & _LOW_HALF), KEY_LENGTH
            while (
                place < record_length
                and words[unsigned(record + place)] == words[unsigned(draft + place)]
            ):
                place += 1
            if place == record_length:
                return int(record)
        slot = (slot + unsigned(1)) & mask
    slots[slot] = hashed << _HALF_BITS | unsigned(draft)
    used[WORDS] += record_length
    used[RECORDS] += 1
    return draft


@compiled
def _rehashed(old: NDArray[np.uint64], new: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Put the entries of the `old` slots into the empty `new` ones, and return those."""
    mask = np.uint64(len(new) - 1)
    for entry in old:
        if entry:
            slot = entry >> _HALF_BITS & mask
            while new[slot]:
                slot = (slot + np.uint64(1)) & mask
            new[slot] = entry
    return new
