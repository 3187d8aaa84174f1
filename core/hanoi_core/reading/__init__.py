"""From an answer, however it is written, to moves. docs/architecture.md explains the method.

`answer.py` takes an answer through three steps:

1. `text.py` and `markup.py` make plain characters of it, without thinking or LaTeX.
2. `parsing/` turns every line into items, which `transcript.py` holds. No text is parsed again.
3. `choosing/` decides which of the items are the answer.

Where a step has to guess, it keeps the other reading, and `grading/doubts.py` tries it.
"""
