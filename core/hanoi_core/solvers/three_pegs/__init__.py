"""Three pegs and one disk to a size, under any rule about directions."""
