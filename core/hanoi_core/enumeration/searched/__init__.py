"""Colours and more pegs, where solutions are found by a depth-first walk, shortest first."""
