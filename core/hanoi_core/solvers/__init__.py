"""The solvers. `interface.py` says what one is, and `choice.py` picks one for a puzzle."""
