"""`solve` and `hint`, against replay and known lengths. test_every_solver.py has the search."""

from functools import cache
from itertools import product
from random import Random

import pytest

from hanoi_core import THOROUGH, Effort, NeedsSearch, TooLarge, distance, hint, make_puzzle, solve
from hanoi_core.rendering.pageable import pageable_moves
from hanoi_core.rendering.style import Style
from tests.support import oracle

LARGER = [
    *product(["classic", "cyclic", "linear", oracle.three_peg_rules()[7]], [7], [3]),
    ("bicolor", 6, 3),
    ("bicolor", 8, 3),
    ("tricolor", 6, 3),
    (oracle.three_peg_rules(colors=2)[3], 6, 3),
    ("classic", 6, 4),
    ("cyclic", 5, 4),
    ("classic", 5, 5),
    ("classic", 2, 16),
]
BEYOND_SEARCH = [("bicolor", 20, 3), ("tricolor", 27, 3)]


def steps(moves):
    return [oracle.step_of(move.as_dict()) for move in moves.moves()]


def seeded_pairs(variant, disks, pegs, count):
    rng = Random(f"{disks}{pegs}")
    for _ in range(count):
        yield tuple(oracle.random_position(variant, disks, pegs, rng) for _ in range(2))


@pytest.mark.parametrize(("variant", "disks", "pegs"), LARGER + BEYOND_SEARCH, ids=oracle.case_name)
def test_windows_and_steps_agree_with_the_full_list(variant, disks, pegs):
    rng = Random(1)
    for start, goal in seeded_pairs(variant, disks, pegs, 5):
        moves = solve(make_puzzle(**oracle.fields(variant, pegs), start=start, goal=goal))
        whole, positions = list(moves.moves()), oracle.replay(variant, start, steps(moves))
        assert positions[-1] == goal
        assert distance(moves.puzzle) == len(whole)
        for _ in range(15):
            offset = rng.randint(0, len(whole))
            count = rng.randint(0, len(whole) - offset)
            window = whole[offset : offset + count]
            assert list(moves.moves(offset, count)) == window
            text = b"".join(pageable_moves(moves, Style()).blocks(offset, count)).decode()
            assert text == "".join(f"{m.disk}{m.source}{m.target}\n" for m in window)
            assert moves.position(offset) == positions[offset]


@pytest.mark.parametrize(("variant", "disks", "pegs"), LARGER, ids=oracle.case_name)
def test_following_hints_arrives_in_distance_moves(variant, disks, pegs):
    for position, goal in seeded_pairs(variant, disks, pegs, 2):
        for left in range(oracle.distances_from(variant, position)[goal], -1, -1):
            puzzle = make_puzzle(**oracle.fields(variant, pegs), start=position, goal=goal)
            advice, peg = hint(puzzle), puzzle.labels.index
            assert advice.distance == left
            if move := advice.move:
                step = (move.disk, peg(move.source), peg(move.target))
                position = oracle.replay(variant, position, [step])[-1]
        assert (position, advice.move) == (goal, None)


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


@pytest.mark.parametrize("rule", oracle.three_peg_rules(), ids=oracle.case_name)
def test_a_thousand_disks_under_any_rule_are_legal_deep_inside_and_end_on_the_goal(rule):
    ((start, goal),) = seeded_pairs(rule, 1000, 3, 1)
    moves = solve(make_puzzle(**oracle.fields(rule), start=start, goal=goal))
    offset = moves.length * 3 // 7
    window = [oracle.step_of(move.as_dict()) for move in moves.moves(offset, 50)]
    assert oracle.replay(rule, moves.position(offset), window)[-1] == moves.position(offset + 50)
    assert moves.position(moves.length) == goal
    # Any part of a shortest solution is itself shortest.
    assert distance(moves.puzzle.starting_at(moves.position(offset))) == moves.length - offset


def test_an_option_past_a_requests_search_has_no_distance_rather_than_a_guess():
    start = [[11], list(range(10, 0, -1)), [], []]
    puzzle = make_puzzle(variant="cyclic", start=start, goal=[[], [], [], list(range(11, 0, -1))])
    with pytest.raises(NeedsSearch):
        hint(puzzle)
    settled = [[], list(range(10, 0, -1)), [], [11]]
    quick, thorough = (
        hint(puzzle.starting_at(oracle.frozen(settled)), e) for e in (Effort(), THOROUGH)
    )
    assert [(o.move.disk, o.distance) for o in quick.options] == [
        (1, quick.distance - 1),
        (11, None),
    ]
    assert thorough.options[1].distance == distance(puzzle, THOROUGH)


def test_a_search_is_refused_beyond_the_effort_and_stops_when_told():
    def puzzle(disks):
        return make_puzzle(start=[list(range(disks, 1, -1)), [1], [], []])

    def stop(_done):
        raise InterruptedError

    with pytest.raises(NeedsSearch):
        solve(puzzle(16))
    with pytest.raises(TooLarge, match="at most 21 disks"):
        solve(puzzle(22), THOROUGH)
    with pytest.raises(InterruptedError):
        solve(puzzle(13), Effort(THOROUGH.states, stop))
