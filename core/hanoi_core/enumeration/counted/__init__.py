"""The counted family: with three pegs and one disk to a size, arithmetic gives any solution.

Start at `path_sets`, which defines the recursion and its words. On it, `lengths` counts solutions
by length, `magnitude` sizes huge counts, `runs` goes from an index to moves, and `numbering` goes
back. `family` puts them together.
"""
