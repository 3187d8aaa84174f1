"""The searched family: with colours or more pegs, solutions are read from diagrams, shortest first.

A *diagram* holds solutions as the paths through a graph of shared nodes. A *pass* is one search for
every solution up to some length, its *bound*. A pass that outgrows its memory or its steps goes on
in another *part*, and each part has a diagram. The section "Diagrams" of docs/methods.md gives
the method. From the outside in:

- `family` answers an enumeration's questions, with a `counter` that makes passes on demand.
- `tally` records what is counted so far, and `planner` chooses the next pass from that.
- `search` makes one part, from the puzzle's `graph`. The compiled code for that is in
  `search_loop`, `blockers` and `key_table`.
- `diagram` and `diagram_loops` count a diagram's solutions by length, and cut one length out.
- `reader` and `reader_loops` give that length's solutions back, a `batch` at a time.
- `frontier` and `edge_order` count every length with no diagram, but only of small puzzles.
"""
