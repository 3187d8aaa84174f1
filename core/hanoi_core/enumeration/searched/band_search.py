"""One run of the compiled search of a band. It pauses to let its tables grow."""

import numpy as np

from hanoi_core.enumeration.searched import band_loop as loop
from hanoi_core.enumeration.searched.blockers import WORK_PER_STEP, Scratch
from hanoi_core.enumeration.searched.graph import Choices, Graph
from hanoi_core.enumeration.searched.key_table import KeyTable


class BandSearch:
    """The search that counts the solutions of several lengths, from the path `beginning` on.

    It looks a situation up whenever the moves left are a multiple of `lookup_gap`. `band_loop.py`
    defines the terms.
    """

    def __init__(self, graph: Graph, lengths: range, beginning: Choices, lookup_gap: int) -> None:
        self._graph, self._lengths = graph, lengths
        longest = lengths[-1]
        depths = max(longest, len(beginning)) + 1
        self._memory = loop.BandMemory(
            counts=np.zeros(longest - lengths.start + 1, np.int64),
            situations=KeyTable.empty(),
            rows=np.empty(0, np.int64),
            path=np.empty(depths, np.uint32),
            is_on_path=np.zeros(len(graph.distances), np.bool_),
            frames=np.zeros(depths, loop.FRAME),
            pending=np.empty(depths * graph.directions, np.int64),
            is_lookup_depth=np.arange(longest, -1, -1) % lookup_gap == 0,
            scratch=Scratch.for_graph(graph),
        )
        self._progress = self._go_down(beginning)

    def _go_down(self, beginning: Choices) -> loop.Progress:
        """Follow `beginning` up to its last choice, and leave pending every move from there on."""
        graph, memory = self._graph, self._memory
        state, pending = graph.start, []
        for depth, choice in enumerate(beginning):
            memory.path[depth], memory.is_on_path[state] = state, True
            memory.frames[depth]["choice"] = choice
            is_last = depth + 1 == len(beginning)
            for later in reversed(range(choice if is_last else choice + 1, graph.directions)):
                reached = graph.follow(state, later)[0]
                is_in_reach = depth + graph.distances[reached] < self._lengths[-1]
                if is_in_reach and not memory.is_on_path[reached]:
                    pending.append(reached << loop.STATE_SHIFT | depth << loop.DEPTH_SHIFT | later)
            if not is_last:
                state = graph.follow(state, choice)[0]
        memory.pending[: len(pending)] = pending
        return loop.Progress(depth=len(beginning) - 1, pending=len(pending))

    @property
    def steps(self) -> int:
        """The work done so far, in a budget's steps, rounded up."""
        return -(-self._progress.work // WORK_PER_STEP)

    @property
    def found(self) -> int:
        """The number of solutions found so far."""
        return self._progress.found

    @property
    def counts(self) -> list[int]:
        """The number of solutions found so far, for each of the lengths."""
        return list(self._memory.counts[:: -self._lengths.step].tolist())

    @property
    def size_in_bytes(self) -> int:
        rows = self._progress.row_words * self._memory.rows.itemsize
        return self._memory.situations.size_in_bytes + rows

    @property
    def path(self) -> Choices | None:
        """The path that the search would try next; None once it has ended."""
        if not self._progress.pending:
            return None
        move = self._memory.pending.item(self._progress.pending - 1)
        above = self._memory.frames[: move >> loop.DEPTH_SHIFT & loop.DEPTH_MASK]
        return (*above["choice"].tolist(), move & loop.CHOICE_MASK)

    def go_on(self, most_steps: int, enough: int) -> None:
        """Search until it has passed `most_steps` in all, or has found `enough` solutions.

        It pauses sooner when a table has to grow, so call it in a loop.
        """
        self._make_room()
        most_work = most_steps * WORK_PER_STEP
        paused_at = loop.count_on(self._graph, self._memory, self._progress, most_work, enough)
        self._progress = loop.Progress(*paused_at)

    def _make_room(self) -> None:
        """Grow the tables, where needed, to hold one more situation and its row."""
        memory, row_words = self._memory, self._progress.row_words
        rows = memory.rows
        if (needed := row_words + len(memory.counts)) > len(rows):
            rows = np.empty(2 * needed + 1000, np.int64)
            rows[:row_words] = memory.rows[:row_words]
        situations = memory.situations.with_room(len(memory.path) + 1)
        self._memory = memory._replace(situations=situations, rows=rows)
