"""Choose, from all the items, the moves that are graded.

`echoes.py` drops moves that are said twice, `listed.py` tells lists from mentions, `runs.py` groups
the moves, and `stages.py` decides which runs make the answer. `selection.py` puts these together.
"""
