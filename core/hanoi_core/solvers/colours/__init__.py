"""Two or three disks to a size, on three pegs with every direction allowed."""
