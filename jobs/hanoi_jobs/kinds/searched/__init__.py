"""The `solutions` and `count` jobs of searched puzzles, which grow a length at a time.

`state.py` holds what such a job knows, `wanted.py` what it was asked for, and `outlook.py` whether
it will fit its limits. `work.py` is what a chunk computes, `steering.py` decides what follows a
chunk, and `reading.py` gives the solutions back. They use these words:

- The *listing* is every solution, the shortest first, even those under `min_length`. If 4 are too
  short and the job has offset=10, its window begins at index 14 of the listing.
- A *part* is a run of solutions of one length that were counted together. Its *place* is where it
  begins, and its `rest` is where the length's next part begins, if there is one.
- The *tally* is the parts that are counted from the start of the listing, up to the first gap.
- A part is *listed* if its diagram is stored, because the result needs its solutions.
- A *band* is a run of lengths that one search counts, with no diagrams. Its parts are never listed.
- The *frontier search* counts every length at once, and lists nothing. A `count` job may try it
  once, and it may fail.
"""
