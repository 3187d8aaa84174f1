"""The `solutions` and `count` jobs of searched puzzles, which grow a length at a time.

`state.py` holds what such a job knows, `work.py` is what a chunk computes, `steering.py` decides
what follows a chunk, and `reading.py` gives the solutions back.
"""
