"""One suite for every variant, against breadth-first search and replay."""

from functools import cache
from itertools import product
from random import Random

import pytest

from hanoi_core import THOROUGH, Effort, NeedsSearch, TooLarge, distance, hint, make_puzzle, solve
from hanoi_core.rendering.listing import move_listing
from hanoi_core.rendering.style import Style
from hanoi_core.solvers.search import path_from_both_ends
from hanoi_core.solvers.state_space import StateSpace
from tests.support import oracle

SMALLEST = [
    *product(["classic", "cyclic", "linear"], [0, 1, 2, 3], [3]),
    ("classic", 4, 3),
    ("bicolor", 2, 3),
    ("bicolor", 4, 3),
    ("tricolor", 3, 3),
    ("classic", 3, 4),
    ("classic", 2, 5),
]
LARGER = [
    *product(["classic", "cyclic", "linear"], [7], [3]),
    ("bicolor", 6, 3),
    ("bicolor", 8, 3),
    ("tricolor", 6, 3),
    ("classic", 6, 4),
    ("classic", 5, 5),
    ("classic", 2, 16),
]
BEYOND_SEARCH = [("bicolor", 20, 3), ("tricolor", 27, 3)]


def steps(moves):
    peg = moves.puzzle.labels.index
    return [(move.disk, peg(move.source), peg(move.target)) for move in moves.moves()]


def seeded_pairs(variant, disks, pegs, starts, goals):
    rng = Random(f"{variant}{disks}{pegs}")
    for _ in range(starts):
        start = oracle.random_position(variant, disks, pegs, rng)
        for _ in range(goals):
            yield start, oracle.random_position(variant, disks, pegs, rng)


def check_shortest(variant, start, goal):
    moves = solve(make_puzzle(variant=variant, start=start, goal=goal))
    assert moves.length == oracle.distances_from(variant, start)[goal], (start, goal)
    assert oracle.replay(variant, start, steps(moves))[-1] == goal


@pytest.mark.parametrize(("variant", "disks", "pegs"), SMALLEST)
def test_every_pair_of_a_small_puzzle_is_solved_in_the_fewest_moves(variant, disks, pegs):
    for start, goal in product(oracle.all_positions(variant, disks, pegs), repeat=2):
        check_shortest(variant, start, goal)


@pytest.mark.parametrize(("variant", "disks", "pegs"), LARGER)
def test_seeded_pairs_are_solved_in_the_fewest_moves(variant, disks, pegs):
    for start, goal in seeded_pairs(variant, disks, pegs, 3, 40):
        check_shortest(variant, start, goal)


@pytest.mark.parametrize(("variant", "disks", "pegs"), LARGER + BEYOND_SEARCH)
def test_windows_and_steps_agree_with_the_full_list(variant, disks, pegs):
    rng = Random(1)
    for start, goal in seeded_pairs(variant, disks, pegs, 5, 1):
        moves = solve(make_puzzle(variant=variant, start=start, goal=goal))
        whole, positions = list(moves.moves()), oracle.replay(variant, start, steps(moves))
        assert positions[-1] == goal
        assert distance(moves.puzzle) == len(whole)
        for _ in range(15):
            offset = rng.randint(0, len(whole))
            count = rng.randint(0, len(whole) - offset)
            window = whole[offset : offset + count]
            assert list(moves.moves(offset, count)) == window
            text = b"".join(move_listing(moves, Style()).blocks(offset, count)).decode()
            assert text == "".join(f"{m.disk}{m.source}{m.target}\n" for m in window)
            assert moves.position(offset) == positions[offset]


@pytest.mark.parametrize(("variant", "disks", "pegs"), LARGER)
def test_following_hints_arrives_in_distance_moves(variant, disks, pegs):
    for position, goal in seeded_pairs(variant, disks, pegs, 2, 1):
        for left in range(oracle.distances_from(variant, position)[goal], -1, -1):
            puzzle = make_puzzle(variant=variant, start=position, goal=goal)
            advice, peg = hint(puzzle), puzzle.labels.index
            assert advice.distance == left
            if move := advice.move:
                step = (move.disk, peg(move.source), peg(move.target))
                position = oracle.replay(variant, position, [step])[-1]
        assert (position, advice.move) == (goal, None)


@pytest.mark.parametrize(
    ("variant", "disks", "pegs"),
    [("classic", 3, 3), ("cyclic", 3, 3), ("linear", 3, 3), ("tricolor", 3, 3), ("classic", 3, 4)],
)
def test_a_hint_prices_every_legal_move(variant, disks, pegs):
    for start, goal in product(oracle.all_positions(variant, disks, pegs), repeat=2):
        options = hint(make_puzzle(variant=variant, start=start, goal=goal)).options
        assert {(o.move.disk, o.move.source, o.move.target): o.distance for o in options} == {
            (disk, "ABCD"[source], "ABCD"[target]): oracle.distances_from(variant, there)[goal]
            for (disk, source, target), there in oracle.neighbours(variant, start)
        }


@pytest.mark.parametrize(("disks", "pegs"), list(product([1, 2, 3, 4, 5, 6], [4, 5])))
def test_a_hint_at_a_tower_on_more_pegs_prices_each_first_move(disks, pegs):
    to_goal = oracle.distances_from("classic", oracle.tower(disks, pegs, pegs - 1))
    expected = [
        to_goal[there] for _, there in oracle.neighbours("classic", oracle.tower(disks, pegs))
    ]
    assert [option.distance for option in hint(make_puzzle(disks, pegs=pegs)).options] == expected


@cache
def frame_stewart_length(disks, pegs):
    if disks < 2 or pegs == 3:
        return 2**disks - 1
    return min(
        2 * frame_stewart_length(top, pegs) + frame_stewart_length(disks - top, pegs - 1)
        for top in range(1, disks)
    )


@pytest.mark.parametrize("pegs", range(4, 17))
def test_towers_on_more_pegs_take_the_best_split(pegs):
    for disks in [*range(40), 77, 150]:
        moves = solve(make_puzzle(disks, pegs=pegs, source="C", target="B"))
        assert moves.length == frame_stewart_length(disks, pegs)
        if disks in (5, 23):
            end = oracle.replay("classic", moves.puzzle.start, steps(moves))[-1]
            assert end == oracle.tower(disks, pegs, 1)


@pytest.mark.parametrize(
    "fields",
    [
        *({"disks": 1000, "variant": variant} for variant in ("classic", "cyclic", "linear")),
        *({"disks": 1000, "pegs": pegs} for pegs in (4, 6, 16)),
        *(
            {"disks": 300, "variant": variant, "method": method}
            for variant, method in product(oracle.COLORS, ["shortest", "recursive"])
        ),
    ],
    ids=str,
)
def test_the_largest_puzzles_are_legal_deep_inside_and_end_on_the_goal(fields):
    moves = solve(make_puzzle(**fields))
    assert moves.position(moves.length) == moves.puzzle.goal
    offset, peg = moves.length * 3 // 7, moves.puzzle.labels.index
    window = [(m.disk, peg(m.source), peg(m.target)) for m in moves.moves(offset, 200)]
    end = oracle.replay(moves.puzzle.variant.name, moves.position(offset), window)[-1]
    assert end == moves.position(offset + 200)


@pytest.mark.parametrize(
    ("variant", "disks"), [("bicolor", 2), ("bicolor", 10), ("tricolor", 3), ("tricolor", 15)]
)
@pytest.mark.parametrize("ends", ["AC", "CB", "BA"])
def test_the_colour_recursions_name_the_right_disks(variant, disks, ends):
    puzzle = make_puzzle(disks, variant=variant, method="recursive", source=ends[0], target=ends[1])
    assert oracle.replay(variant, puzzle.start, steps(solve(puzzle)))[-1] == puzzle.goal


def test_longest_visits_every_position_once():
    moves = solve(make_puzzle(5, method="longest", source="B", target="A"))
    positions = oracle.replay("classic", moves.puzzle.start, steps(moves))
    assert len(set(positions)) == len(positions) == 3**5
    assert (positions[-1], moves.optimality) == (oracle.tower(5), "no")


@pytest.mark.parametrize(("disks", "pegs"), [(1, 4), (6, 4), (5, 5)])
def test_the_search_from_both_ends_is_shortest(disks, pegs):
    space = StateSpace(disks, pegs)

    def packed(position):
        return sum(peg * pegs ** (d - 1) for peg, stack in enumerate(position) for d in stack)

    for start, goal in seeded_pairs("classic", disks, pegs, 3, 15):
        if start != goal:
            path = path_from_both_ends(space, packed(start), packed(goal), lambda _: None)
            assert len(path) == oracle.distances_from("classic", start)[goal]
            assert oracle.replay("classic", start, path)[-1] == goal


def test_a_search_is_refused_beyond_the_effort_and_stops_when_told():
    def puzzle(disks):
        return make_puzzle(start=[list(range(disks, 1, -1)), [1], [], []])

    def stop(_done):
        raise InterruptedError

    with pytest.raises(NeedsSearch):
        solve(puzzle(11))
    with pytest.raises(TooLarge, match="at most 15 disks"):
        solve(puzzle(16), THOROUGH)
    with pytest.raises(InterruptedError):
        solve(puzzle(13), Effort(THOROUGH.states, stop))
