"""How many positions lie at each distance from a goal."""
