"""Move lists for the reading tests, printed by any format string."""

from hanoi_core import make_puzzle, solve
from tests.support import oracle


def shortest(disks):
    return [oracle.step_of(move.as_dict()) for move in solve(make_puzzle(disks)).moves()]


def printed(form, names, moves, after_each=lambda _: ""):
    lines = (
        form.format(n=n, d=d, a=names[a], b=names[b]) + after_each(n)
        for n, (d, a, b) in enumerate(moves, 1)
    )
    return "\n".join(lines)
