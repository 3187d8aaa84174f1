"""The searched family: with colours or more pegs, solutions are read from diagrams, shortest first.

A *diagram* holds solutions of one length, as the paths through a graph of shared nodes. The section
"Diagrams" of docs/architecture.md gives the method. From the outside in:

- `family` answers an enumeration's questions, with a `counter` that builds diagrams on demand and
  keeps them by `caching`.
- `tally` records what is counted so far, and `forecast` guesses what the rest will cost.
- `building` makes one diagram, by a `search` of the puzzle's `graph`. The compiled code for that is
  in `search_loop`, `blockers` and `key_table`.
- `band` counts several lengths at once where diagrams gain little, by `band_search` and
  `band_loop`.
- `diagram` and `diagram_loops` read solutions back, a `batch` at a time.
- `frontier` and `edge_order` count every length at once, but only of small puzzles.
"""
