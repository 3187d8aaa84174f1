"""The gate search, for four and five pegs. docs/methods.md shows why it is exact.

The disks are split into small and large ones. When a large disk moves between two pegs, all the
small ones stand on the other pegs: that pair and that arrangement are a *gate*. A solution is a
walk of the large disks, with the small ones going from gate to gate by table.

`tables.py` prices the ways between gates, `search.py` finds the gates of a shortest solution, and
`path.py` fills in the small disks' moves.

`stacks.py` moves the small or the large disks alone, and `search_loops.py` holds the search's
compiled loops and defines its terms.
"""
