"""zstd and gzip for streams whose blocks repeat.

Each large block is compressed with no reference to what came before, so its compressed form can
be sent again as it is. The result is still one frame or member: curl and httpx stop, or fail,
at the border between two.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import Protocol

import zstandard
from werkzeug.http import parse_accept_header
from zlib_ng import zlib_ng

from hanoi_core.serving import MIB, Memo

# Output is sent once it stands for this much input, so a stream that compresses well still flows.
_FLUSH_BYTES = 4 * MIB
_WRITE_BYTES = 1 << 16
_GZIP_HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"


class _Encoder(Protocol):
    """A compressor of one stream. Its output is `start`, each block's `encode`, then `end`."""

    def start(self) -> bytes: ...
    def encode(self, block: bytes) -> bytes: ...
    def end(self) -> bytes: ...


def _memo_entry_bytes(block: bytes, _packed: object) -> int:
    """Estimate the memory of a block and its compressed form, taken to be an eighth as large."""
    return len(block) + len(block) // 8


class _Zstd:
    """A zstd encoder that remembers the compressed form of recent blocks."""

    def __init__(self) -> None:
        # In threaded mode each flush ends a job, and jobs with no overlap are independent.
        # A job here is zstd's own unit of work.
        parameters = zstandard.ZstdCompressionParameters.from_level(
            1, threads=1, overlap_log=1, window_log=20, job_size=2 * MIB, write_content_size=False
        )
        self._stream = zstandard.ZstdCompressor(compression_params=parameters).compressobj()
        self._packed = Memo(self._pack, 16 * MIB, _memo_entry_bytes)
        self._started = False

    def _pack(self, block: bytes) -> bytes:
        return self._stream.compress(block) + self._stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)

    def start(self) -> bytes:
        return b""

    def encode(self, block: bytes) -> bytes:
        if self._started:
            return self._packed[block]
        # The first job carries the frame's header, so it cannot be sent twice.
        self._started = True
        return self._pack(block)

    def end(self) -> bytes:
        return self._stream.flush()


class _Gzip:
    """A gzip encoder that remembers the compressed form and the checksum of recent blocks."""

    def __init__(self) -> None:
        # A negative `wbits` gives bare deflate data, so the header and the trailer are ours to add.
        self._stream = zlib_ng.compressobj(2, wbits=-15)
        self._packed = Memo(self._pack, 16 * MIB, _memo_entry_bytes)
        self._checksum = self._size = 0

    def _pack(self, block: bytes) -> tuple[bytes, int]:
        packed = self._stream.compress(block) + self._stream.flush(zlib_ng.Z_FULL_FLUSH)
        return packed, zlib_ng.crc32(block)

    def start(self) -> bytes:
        return _GZIP_HEADER

    def encode(self, block: bytes) -> bytes:
        packed, checksum = self._packed[block]
        self._checksum = zlib_ng.crc32_combine(self._checksum, checksum, len(block))
        self._size += len(block)
        return packed

    def end(self) -> bytes:
        return self._stream.flush() + struct.pack("<II", self._checksum, self._size % (1 << 32))


def choose_encoding(accept_encoding: str) -> str | None:
    """Return `zstd` or `gzip`, whichever the client prefers, or None for no compression."""
    accepted = dict(parse_accept_header(accept_encoding[:500].lower()))
    best = max(("zstd", "gzip", "identity"), key=lambda name: accepted.get(name, 0))
    return best if best != "identity" and accepted.get(best, 0) > 0 else None


def compress_whole(body: bytes, encoding: str) -> bytes:
    return (
        zstandard.compress(body, 1) if encoding == "zstd" else zlib_ng.compress(body, 2, wbits=31)
    )


def compress_stream(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    """Yield the blocks compressed, joined into pieces that are worth a write."""
    encoder: _Encoder = _Zstd() if encoding == "zstd" else _Gzip()
    pending, plain_size = bytearray(encoder.start()), 0
    for block in blocks:
        pending += encoder.encode(block)
        plain_size += len(block)
        if plain_size >= _FLUSH_BYTES or len(pending) >= _WRITE_BYTES:
            yield bytes(pending)
            pending, plain_size = bytearray(), 0
    yield bytes(pending) + encoder.end()
