"""Choose, from all the items, the moves that are graded.

`echoes.py` drops moves that are said twice, `runs.py` groups the rest between lines of prose, and
`stages.py` decides which runs make the answer. `selection.py` puts these together.
"""
