"""All cycle-free solutions of the classic puzzle: counted, listed, ranked and sampled."""
