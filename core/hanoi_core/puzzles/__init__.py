"""What a puzzle is: its rules, pegs and positions, and how a caller's fields make one."""
