"""`make bench`, or `make bench ARGS="rates grading"` for some groups. It needs Linux and cc."""

import sys

from benchmarks import (
    callers,
    clients,
    enumerations,
    grading,
    jobs,
    polls,
    searches,
    small_requests,
    streams,
)
from tests.support.stack import Stack

GROUPS = [
    streams.wire_speed,
    streams.solution_speed,
    streams.against_printf,
    streams.against_peers,
    streams.compressed,
    jobs.tiny_job,
    jobs.billion_moves,
    jobs.many_solutions,
    jobs.memory,
    enumerations.searched_listing,
    enumerations.random_pages,
    enumerations.counts_by_diagram,
    enumerations.longest_listings,
    streams.tenfold_window,
    clients.python_client,
    small_requests.rates,
    small_requests.smallest_requests,
    small_requests.growth,
    searches.against_breadth_first,
    searches.warm_hint,
    searches.large_searches,
    searches.every_position,
    grading.grading,
    grading.a_chat_reply,
    grading.prose_and_junk,
    callers.beside_a_load,
    polls.thousands_of_polls,
    polls.beside_a_burst,
]

named = {group.__name__: group for group in GROUPS}
if unknown := set(sys.argv[1:]) - set(named):
    sys.exit(f"No group {', '.join(sorted(unknown))}. There are: {', '.join(named)}")
print("| work | baseline | measured | reach | holds | figures |")
print("| --- | --- | --- | --- | --- | --- |")
with Stack(requests_per_second=1_000_000) as stack:
    for name in sys.argv[1:] or named:
        for row in named[name](stack):
            print(row, flush=True)
