"""All cycle-free solutions of a puzzle: counted, listed, numbered and sampled.

Start at `solutions.py`. It hands the work to one of two families, `counted` or `searched`.
`family.py` holds their common interface and defines the words that both use.
"""
