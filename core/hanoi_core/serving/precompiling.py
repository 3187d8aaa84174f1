"""`hanoi compile`: small pieces of work that, between them, run every compiled loop."""

from hanoi_core import THOROUGH, Audit, distances, enumerate_solutions, make_puzzle, solve, verify
from hanoi_core.enumeration.searched.family import load_compiled_search
from hanoi_core.rendering.pageable import pageable_solutions
from hanoi_core.rendering.style import Style

_MOVES_IN_A_LONG_ANSWER = 1 << 20


def compile_every_loop() -> None:
    """Run each compiled loop once, so that its machine code is cached. The results are unused.

    The search comes first, since it takes longest and a new user's first job is likely to need it.
    """
    load_compiled_search()
    searched = enumerate_solutions(4, variant="bicolor", slack=9)
    list(Audit(searched, b"".join(pageable_solutions(searched, Style("text")).blocks(0, 100))))
    distances(make_puzzle(2, pegs=4))
    solve(make_puzzle(start=[list(range(12, 1, -1)), [], [1], []], target="D"), THOROUGH)
    verify(make_puzzle(1), "1AB\n1BA\n" * (_MOVES_IN_A_LONG_ANSWER // 2), effort=THOROUGH)
