"""Windows of moves, solutions and distances as bytes, a block at a time.

A *block* is some bytes that are ready to send, usually whole items and at most `BLOCK_BYTES`. A
*row* is the text of one solution or one distance. A *preamble* is what comes before a list's first
item, such as a CSV header. Start at `pageable.py`.
"""
