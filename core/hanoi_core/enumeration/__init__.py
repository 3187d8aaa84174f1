"""All cycle-free solutions of a puzzle: counted, listed, numbered and sampled."""
