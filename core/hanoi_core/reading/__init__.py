"""Find the moves in an answer, however it is written. docs/methods.md explains the method.

`answer.py` takes an answer through three passes:

1. `text.py` and `markup.py` make plain characters of it, without thinking or LaTeX.
2. `parsing/` turns every line into items, which `transcript.py` holds. No text is parsed again.
3. `choosing/` decides which of the items are the answer.

Where a pass has to guess, it keeps the other reading, and `grading/doubts.py` tries it.

Each term is defined in the module that owns it:

- item, sign, opening, style: `items.py`
- code, column: `transcript.py`
- name key, naming, order, place: `names.py`
- plain text: `text.py`
- token, sketch: `parsing/tokens.py`, with the letters of a sketch in `parsing/words.py`
- phrase: `parsing/phrases.py`
- shape: `parsing/shapes.py`
- run: `choosing/runs.py`
- draft, stage: `choosing/draft.py`
"""
