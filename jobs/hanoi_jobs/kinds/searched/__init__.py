"""The `solutions` and `count` jobs of searched puzzles, which run one chunk at a time.

The core's `Counter` chooses and makes each search. `work.py` runs it for a chunk's time and stores
what the result needs, `state.py` is what passes from one chunk to the next, `limits.py` says when
to give up, and `reading.py` gives the solutions back. `hanoi_core.enumeration.searched` defines
diagram, pass, part, piece and tally.
"""
