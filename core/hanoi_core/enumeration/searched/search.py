"""One run of the compiled search. It pauses to let its tables grow and its work be charged."""

from math import inf

import numpy as np

from hanoi_core.enumeration.searched import search_loop as loop
from hanoi_core.enumeration.searched.blockers import WORK_PER_STEP, Scratch
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.key_table import KEY, KEY_LENGTH, RECORDS, WORDS, KeyTable


class DiagramSearch:
    """The search for the solutions of one length, from the path `beginning` on.

    Call `go_on` as often as wanted, and then `wind_up` for the diagram. `search_loop.py` defines
    the terms.
    """

    def __init__(self, graph: Graph, length: int, beginning: Choices) -> None:
        self._graph, self._length, self._beginning = graph, length, beginning
        self._progress = loop.Progress()
        # The root situation has no blockers, so its key is two words: the moves left and the state.
        situations = KeyTable.empty().with_room(2)
        root = situations.used[WORDS]
        situations.words[root + KEY_LENGTH] = 2
        situations.words[root + loop.MOVES_LEFT] = length + loop.ON_BEGINNING
        situations.words[root + loop.STATE] = graph.start
        situations.used[WORDS] += KEY + 2
        frames = np.zeros(length + 1, loop.FRAME)
        frames[0]["situation"], frames[0]["next_choice"] = root, beginning[0]
        self._memory = loop.SearchMemory(
            situations,
            nodes=KeyTable.empty(),
            rough_counts=np.ones(1),
            frames=frames,
            edges=np.empty(2 * length * graph.directions, np.uint32),
            scratch=Scratch.for_graph(graph),
        )

    @property
    def has_ended(self) -> bool:
        return self._progress.depth < 0

    @property
    def steps(self) -> int:
        """The work done so far, in a budget's steps, rounded up."""
        return -(-self._progress.work // WORK_PER_STEP)

    @property
    def rough_count(self) -> float:
        """The number of solutions found so far, as a float."""
        return self._progress.rough_count

    @property
    def was_cut_short(self) -> bool:
        """Whether some path was given up for want of moves, so that longer solutions may exist."""
        return self._progress.was_cut_short

    @property
    def size_in_bytes(self) -> int:
        situations, nodes, rough_counts = self._memory[:3]
        return situations.size_in_bytes + nodes.size_in_bytes + rough_counts.nbytes

    @property
    def diagram_bytes(self) -> int:
        """The approximate size of the diagram, if the search ended now."""
        words, nodes = self._memory.nodes.used.tolist()
        return int(3 * words + 10 * nodes)

    @property
    def path(self) -> Choices | None:
        """The path that the search would try next; None once it has ended."""
        if self.has_ended:
            return None
        frames = self._memory.frames[: self._progress.depth + 1]
        *above, next_choice = frames["next_choice"].tolist()
        # Each frame but the top one has already advanced past the choice that it is following.
        followed = (choice - 1 for choice in above)
        # The stack holds only a prefix of the beginning until the search has gone all down it.
        return max(self._beginning, (*followed, next_choice))

    def go_on(self, most_steps: int, enough: float, winding_up: bool = False) -> None:
        """Search until it has passed `most_steps` in all, or has found `enough` solutions.

        It pauses sooner when a table has to grow, so call it in a loop.
        """
        self._make_room()
        beginning = np.array(self._beginning, np.int64)
        most_work = most_steps * WORK_PER_STEP
        paused_at = loop.search_on(
            self._graph,
            self._memory,
            self._progress,
            beginning,
            most_work,
            float(enough),
            winding_up,
        )
        self._progress = loop.Progress(*paused_at)

    def wind_up(self) -> Diagram:
        """End the search where it is, and return the diagram of the solutions found so far."""
        while not self.has_ended:
            self.go_on(most_steps=0, enough=inf, winding_up=True)
        return Diagram(self._length, *loop.unpack_nodes(self._memory.nodes))

    def _make_room(self) -> None:
        """Grow the tables, where needed, to hold one more situation and one more node."""
        situations, nodes, rough_counts = self._memory[:3]
        if nodes.used[RECORDS] + 1 >= len(rough_counts):
            rough_counts = np.concatenate([rough_counts, np.empty(len(rough_counts) + 1000)])
        self._memory = self._memory._replace(
            situations=situations.with_room(self._length + 2),
            nodes=nodes.with_room(2 * self._graph.directions),
            rough_counts=rough_counts,
        )
