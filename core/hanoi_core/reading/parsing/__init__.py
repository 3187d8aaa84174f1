"""Turn lines into items.

`marks.py` takes off a line's list mark. `tokens.py` makes tokens of the rest, and a sketch with one
letter for each token. The sketch shows the line's stated position (`positions.py`) and its phrases
(`phrases.py`), and a shape says which tokens of a phrase are the disk and the pegs (`shapes.py`).
`lines.py` puts these together, and `text_reader.py` takes a whole text through it.
"""
