"""One run of the compiled search. It pauses to let its tables grow and its work be charged."""

import numpy as np

from hanoi_core.budget import Budget
from hanoi_core.caches import MIB
from hanoi_core.enumeration.searched import search_loop as loop
from hanoi_core.enumeration.searched.blockers import WORK_PER_STEP, Scratch
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.key_table import KEY, KEY_LENGTH, WORDS, KeyTable
from hanoi_core.enumeration.searched.tally import Part, Search
from hanoi_core.memory import MEMORY

# The API must be able to hold a part's diagram, to read from it.
_MOST_NODE_BYTES = 128 * MIB
_STEPS_PER_CHARGE = 1 << 22
_STEPS_TO_SET_UP = 1 << 14


def run_search(graph: Graph, search: Search, budget: Budget) -> tuple[Part, Diagram]:
    """Return the part that a search finds, and its diagram. The same search finds the same part."""
    running, claimed = _RunningSearch(graph, search), 0
    while running.can_go_on:
        # While a table grows, both its old arrays and its new ones are in memory.
        if (needed := 2 * running.size_in_bytes) > claimed:
            MEMORY.claim(needed - claimed)
            claimed = needed
        before = running.steps
        running.go_on(min(search.most_steps, before + _STEPS_PER_CHARGE))
        budget.charge(running.steps - before)
    # Winding up ends the search, so its path must be read first.
    rest, steps = running.next_path, _STEPS_TO_SET_UP + running.steps
    diagram, may_have_longer = running.wind_up(), running.progress.was_cut_short
    del running
    counts = diagram.counts_by_length(budget) if graph.shortest else {0: 1}
    return Part(search, counts, rest, may_have_longer, steps), diagram


class _RunningSearch:
    """The state of a search between its pauses. `search_loop.py` defines the terms."""

    def __init__(self, graph: Graph, search: Search) -> None:
        self._graph, self._search = graph, search
        # If the puzzle starts on its goal, any move would have to come back there.
        self.progress = loop.Progress(depth=0 if graph.shortest else -1)
        # The root situation has no blockers, so its key is two words: the moves left and the state.
        situations = KeyTable.empty().with_room(2)
        root = situations.used[WORDS]
        situations.words[root + KEY_LENGTH] = 2
        situations.words[root + loop.MOVES_LEFT] = search.bound + loop.ON_BEGINNING
        situations.words[root + loop.STATE] = graph.start
        situations.used[WORDS] += KEY + 2
        frames = np.zeros(search.bound + 1, loop.FRAME)
        frames[0]["situation"], frames[0]["next_choice"] = root, search.beginning[0]
        self._memory = loop.SearchMemory(
            situations,
            nodes=KeyTable.empty(),
            frames=frames,
            edges=np.empty(2 * search.bound * graph.directions, np.uint32),
            scratch=Scratch.for_graph(graph),
        )

    @property
    def steps(self) -> int:
        """The work done so far, in a budget's steps, rounded up."""
        return -(-self.progress.work // WORK_PER_STEP)

    @property
    def size_in_bytes(self) -> int:
        return self._memory.situations.size_in_bytes + self._memory.nodes.size_in_bytes

    @property
    def can_go_on(self) -> bool:
        """Whether paths are left to try, and the search has the steps and the memory for them."""
        return (
            self.progress.depth >= 0
            and self.steps <= self._search.most_steps
            and self.size_in_bytes < self._search.most_bytes
            and self._memory.nodes.size_in_bytes < _MOST_NODE_BYTES
        )

    @property
    def next_path(self) -> Choices | None:
        """The path that the search would try next; None once it has ended."""
        if self.progress.depth < 0:
            return None
        frames = self._memory.frames[: self.progress.depth + 1]
        *above, next_choice = frames["next_choice"].tolist()
        # Each frame but the top one has already advanced past the choice that it is following.
        followed = (choice - 1 for choice in above)
        # The stack holds only a prefix of the beginning until the search has gone all down it.
        return max(self._search.beginning, (*followed, next_choice))

    def go_on(self, most_steps: int, winding_up: bool = False) -> None:
        """Search until it has passed `most_steps` in all, or until a table has to grow."""
        self._memory = self._memory._replace(
            situations=self._memory.situations.with_room(self._search.bound + 2),
            nodes=self._memory.nodes.with_room(2 * self._graph.directions),
        )
        beginning = np.array(self._search.beginning, np.int64)
        most_work = most_steps * WORK_PER_STEP
        self.progress = loop.Progress(
            *loop.search_on(
                self._graph, self._memory, self.progress, beginning, most_work, winding_up
            )
        )

    def wind_up(self) -> Diagram:
        """End the search where it is, and return the diagram of the solutions found so far."""
        while self.progress.depth >= 0:
            self.go_on(most_steps=0, winding_up=True)
        return Diagram(*loop.unpack_nodes(self._memory.nodes))
