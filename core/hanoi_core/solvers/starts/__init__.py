"""Ways to find random positions at known distances. Each solver names those that suit it."""
