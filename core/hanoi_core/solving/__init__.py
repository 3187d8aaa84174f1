"""What is built on the solvers: move lists, hints and random puzzles."""
