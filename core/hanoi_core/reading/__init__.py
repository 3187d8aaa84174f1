"""From an answer, however it is written, to moves. `answer.py` runs the stages:

1. Text (`text.py`, `markup.py`): bytes become plain characters, without thinking or LaTeX.
2. Tokens (`tokens.py`): a line is cut into words, numbers and marks.
3. Each line's shape: one of the known forms (`forms.py`, `lines.py`), a stated position
   (`positions.py`), a table's row (`tables.py`), or a shape that many lines share (`shapes.py`).
4. The answer's notation (`notation.py`): which of those it uses, and what it calls the pegs
   (`names.py`).
5. Moves (`text_answer.py`, `json_answer.py`), up to where the list breaks off (`endings.py`). In a
   longer reply, `extraction.py` first chooses the lines.

Every choice is made by form. None looks at whether a move is legal.
"""
