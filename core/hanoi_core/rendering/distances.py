"""The rows of `distances`, computed or stored."""

from collections.abc import Callable, Iterator

from hanoi_core.distance_counts.distances import DISTANCES_PER_BLOCK, Counts
from hanoi_core.rendering.pageable import Pageable
from hanoi_core.rendering.style import Style

_ROWS_AT_ONCE = 1 << 12
_MOST_ROW_BYTES = 50


def pageable_distances(
    total: int, block_numbered: Callable[[int], Counts], style: Style
) -> Pageable:
    """Return a list of `total` rows, each a distance and the number of positions at it.

    `block_numbered(n)` must return the array `Distances.blocks[n]`, from memory or from a store.
    """
    if style.is_json:
        row_format = '{"distance":"%d","count":"%d"}'
    else:
        row_format = "%d,%d" if style.format == "csv" else "%d %d"
    row_format += style.ending

    def blocks(offset: int, count: int) -> Iterator[bytes]:
        end = offset + count
        while offset < end:
            number, begin = divmod(offset, DISTANCES_PER_BLOCK)
            counts = block_numbered(number)[begin : begin + min(_ROWS_AT_ONCE, end - offset)]
            yield "".join(map(row_format.__mod__, enumerate(counts.tolist(), offset))).encode()
            offset += len(counts)

    has_header = style.format == "csv" and style.header is not False
    header = f"distance,count{style.ending}".encode() if has_header else b""
    return Pageable(total, blocks, _MOST_ROW_BYTES, preamble=header)
