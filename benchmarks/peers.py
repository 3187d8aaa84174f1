"""Times other packages in their own process. `harness.peer` runs it."""

import json
import sys
import time
from collections import deque
from functools import partial
from importlib import import_module
from pathlib import Path

DISKS = 20


def generator(name):
    if name == "hanoi-viz":
        from hanoi.solver import hanoi

        return lambda: hanoi(DISKS)
    if name == "k-peg-hanoi":
        from k_peg_hanoi import hanoi

        return lambda: hanoi(DISKS, [0, 1, 2])
    from reasoning_gym.games.tower_of_hanoi import MoveGenerator

    return lambda: MoveGenerator(DISKS, [1, 2, 3], 1, 3).generate_moves()


def moves_per_second(name):
    generate = generator(name)
    began = time.perf_counter()
    ((count, _),) = deque(enumerate(generate(), 1), maxlen=1)
    assert count == 2**DISKS - 1
    return count / (time.perf_counter() - began)


def seconds_to_score(path):
    from reasoning_gym.games.tower_of_hanoi import HanoiConfig, HanoiDataset

    dataset, answer = HanoiDataset(HanoiConfig()), Path(path).read_text()
    puzzle = {"num_disks": DISKS, "num_pegs": 3, "start_peg": 1, "target_peg": 3}
    began = time.perf_counter()
    score = dataset.score_answer(answer, {"metadata": {**puzzle, "solution_length": 2**DISKS - 1}})
    assert score > 0
    return time.perf_counter() - began


def paths_per_second(name, path):
    """The file holds a graph's edges, the two ends, a cutoff and the right number of paths."""
    edges, start, goal, cutoff, expected = json.loads(Path(path).read_text())
    library, edges = import_module(name), list(map(tuple, edges))
    if name == "rustworkx":
        (graph := library.PyGraph()).extend_from_edge_list(edges)
        listing = partial(library.all_simple_paths, graph, start, goal, cutoff=cutoff + 1)
    elif name == "igraph":
        listing = partial(library.Graph(edges).get_all_simple_paths, start, goal, maxlen=cutoff)
    else:
        listing = partial(library.all_simple_paths, library.Graph(edges), start, goal, cutoff)
    began = time.perf_counter()
    assert sum(1 for _ in listing()) == expected
    return expected / (time.perf_counter() - began)


if __name__ == "__main__":
    measures = {"generate": moves_per_second, "score": seconds_to_score, "paths": paths_per_second}
    print(json.dumps(measures[sys.argv[1]](*sys.argv[2:])))
