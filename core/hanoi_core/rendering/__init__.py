"""Windows of moves and solutions as bytes, a block at a time."""
