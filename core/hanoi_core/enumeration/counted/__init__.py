"""Three pegs and one disk to a size, where arithmetic gives any solution from its number."""
