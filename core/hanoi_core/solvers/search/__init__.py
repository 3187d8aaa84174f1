"""Breadth-first search, which knows nothing but the rules."""
