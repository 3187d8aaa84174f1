"""Each kind of long work charges its budget: it can run out, and it keeps reporting to a job."""

import pytest

from hanoi_core import (
    THOROUGH,
    Audit,
    Effort,
    NeedsSearch,
    enumerate_solutions,
    make_puzzle,
    solve,
)
from hanoi_core.budget import Budget
from hanoi_core.enumeration.searched.frontier import search_frontier
from hanoi_core.enumeration.searched.graph import graph_of
from hanoi_core.enumeration.searched.search import run_search
from hanoi_core.enumeration.searched.tally import BEGINNING, Search
from hanoi_core.grading.cycles import has_cycle
from hanoi_core.grading.replay import Referee
from hanoi_core.memory import MEMORY
from hanoi_core.reading.answer import AnswerReader
from hanoi_core.solvers.choice import solver_for

PUZZLE = make_puzzle(3)
AFTER_ONE_MOVE = make_puzzle(start=[list(range(13, 1, -1)), [1], [], []])
WANDERING = "1AB\n1BA\n" * 400_000


def reading(answer, extract=False):
    return lambda budget: AnswerReader(PUZZLE, budget, extract=extract).read(answer)


def played(puzzle, moves, budget):
    answer = AnswerReader(puzzle, Budget(THOROUGH)).read(moves).answer
    return Referee(puzzle).play([item.move for item in answer.items], answer.codes, budget).path


def replayed(budget):
    return played(PUZZLE, WANDERING, budget)


def looking_for_cycles(budget):
    puzzle = make_puzzle(20)
    moves = "\n".join(f"{m.source}{m.target}" for m in solve(puzzle).moves(0, 300_000))
    has_cycle(played(puzzle, moves, Budget(THOROUGH)), budget)


def searching(disks):
    def search(budget):
        MEMORY.clear_cache()
        puzzle = make_puzzle(disks, pegs=4, variant="star")
        solver_for(puzzle).plan(puzzle, budget)

    return search


def making_a_graph(budget):
    MEMORY.clear_cache()
    graph_of(make_puzzle(6, variant="bicolor"), budget)


def bicolor_graph():
    return graph_of(make_puzzle(6, variant="bicolor"), Budget(THOROUGH))


WORK = {
    "reading lines": reading(WANDERING),
    "reading one long line": reading("1AB 1BA " * 20_000),
    "reading JSON": reading([["A", "B"]] * 100_000),
    "reading prose": reading("".join(f"Thought number {n} is here\n" for n in range(9000))),
    "extracting from repeated prose": reading("Let me think again\n" * 50_000, extract=True),
    "extracting from brackets": reading("[" * 100_000, extract=True),
    "replaying": replayed,
    "looking for cycles": looking_for_cycles,
    "making a graph": making_a_graph,
    "building a diagram": lambda budget: run_search(
        bicolor_graph(), Search(38, BEGINNING, 1 << 40, 1 << 30), budget
    ),
    "a frontier search": lambda budget: search_frontier(make_puzzle(2, pegs=4), budget),
    "a search by table": searching(7),
    "a search from both ends": searching(11),
    "a search by gates": lambda budget: solver_for(AFTER_ONE_MOVE).plan(AFTER_ONE_MOVE, budget),
}


@pytest.mark.parametrize("work", WORK)
def test_it_runs_out_and_reports_as_it_goes(work):
    reports = []
    budget = Budget(Effort(THOROUGH.states, reports.append))
    WORK[work](budget)
    assert len(reports) >= 3
    short = Budget(Effort(THOROUGH.states, steps=budget.spent // 3))
    with pytest.raises(NeedsSearch, match="steps"):
        WORK[work](short)
    assert short.spent < budget.spent


def test_an_audit_reports_its_lines():
    reports = []
    list(Audit(enumerate_solutions(1), "1 1AC\n" * 4999 + "1 1AC", reports.append))
    assert reports == sorted(reports) and reports[-1] == 5000 <= len(reports)
