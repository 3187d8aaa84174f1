"""One run of the compiled search. It pauses to let its tables grow and its work be charged."""

from math import inf

import numpy as np

from hanoi_core.enumeration.searched import search_loop as loop
from hanoi_core.enumeration.searched.diagram import Diagram
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.key_table import KEY, KEY_LENGTH, RECORDS, WORDS, KeyTable

_WORK_PER_STEP = 10


class DiagramSearch:
    """The search for the solutions of one length, from the path `beginning` on."""

    def __init__(self, graph: Graph, length: int, beginning: Choices) -> None:
        self._graph, self._length, self._beginning = graph, length, beginning
        self._progress = loop.Progress()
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
            marks=np.zeros(len(graph.distances), np.uint32),
            queue=np.empty(len(graph.distances), np.int32),
        )

    @property
    def has_ended(self) -> bool:
        return self._progress.depth < 0

    @property
    def steps(self) -> int:
        return -(-self._progress.work // _WORK_PER_STEP)

    @property
    def rough_count(self) -> float:
        return self._progress.rough_count

    @property
    def was_cut_short(self) -> bool:
        return self._progress.was_cut_short

    @property
    def size_in_bytes(self) -> int:
        situations, nodes, rough_counts = self._memory[:3]
        return situations.size_in_bytes + nodes.size_in_bytes + rough_counts.nbytes

    @property
    def diagram_bytes(self) -> int:
        """About what the diagram would take, were the search to end now."""
        words, nodes = self._memory.nodes.used.tolist()
        return int(3 * words + 10 * nodes)

    @property
    def path(self) -> Choices | None:
        """What it would try next; None once it has ended."""
        if self.has_ended:
            return None
        *above, next_choice = self._memory.frames["next_choice"][
            : self._progress.depth + 1
        ].tolist()
        return max(self._beginning, (*(choice - 1 for choice in above), next_choice))

    def go_on(self, most_steps: int, enough: float, winding_up: bool = False) -> None:
        """It may pause sooner than it is told to."""
        self._make_room()
        where = self._graph, self._memory, self._progress, np.array(self._beginning, np.int64)
        limits = most_steps * _WORK_PER_STEP, float(enough)
        self._progress = loop.Progress(*loop.search_on(*where, *limits, winding_up))

    def wind_up(self) -> Diagram:
        """End the search where it is, and give the solutions that it has passed."""
        while not self.has_ended:
            self.go_on(0, inf, winding_up=True)
        return Diagram(self._length, *loop.unpack_nodes(self._memory.nodes))

    def _make_room(self) -> None:
        situations, nodes, rough_counts = self._memory[:3]
        if nodes.used[RECORDS] + 1 >= len(rough_counts):
            rough_counts = np.concatenate([rough_counts, np.empty(len(rough_counts) + 1000)])
        self._memory = self._memory._replace(
            situations=situations.with_room(self._length + 2),
            nodes=nodes.with_room(2 * self._graph.directions),
            rough_counts=rough_counts,
        )
