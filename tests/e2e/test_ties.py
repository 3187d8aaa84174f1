"""Where several solutions are equally short, every process and release gives the same one."""

from hashlib import sha256

import pytest

from tests.e2e.launching import outputs_of_one_process

# Clients rely on these moves. A change that alters a hash breaks the API.
PINNED = {
    "classic, direct route against detour": (
        "--start 5,2,1/3/4 --goal 1/3,2/5,4",
        "d10910243236a3e1e7f69998d1a06d1a35def2953e539a71aab3c37ac6cc4416",
    ),
    "bicolor": (
        "12 --variant bicolor",
        "29026446ca19ddc9fc184d30dc49c815598cbc275013905abc0821f0a3ff694a",
    ),
    "bicolor, given positions": (
        "--variant bicolor --start 8,5,1/7,4/6,3,2 --goal 6,4/8,3,1/7,5,2",
        "389e644ecdd9aba693c85c24afd2e5d555bb52fd5674548ba6f46b7c76be426b",
    ),
    "tricolor": (
        "15 --variant tricolor",
        "0ae310cbda44e1f26d240e649125bf08668fce4c1eb2590949c004f8f970d831",
    ),
    "tricolor, given positions": (
        "--variant tricolor --start 9,4,1/7,8,2/5,6,3 --goal 8,6/9,5,3,1/7,4,2",
        "925690c3fd074ee028b4f7cadb9490dddca8feb2652e4c16545e30d713defc99",
    ),
    "Frame-Stewart, 4 pegs": (
        "17 --pegs 4",
        "19354fdde516f9e704eca746c418101cb94a39b21e14dfda086e16010015370a",
    ),
    "Frame-Stewart, 7 pegs": (
        "40 --pegs 7",
        "320986c33dd3bdd18f7cef10256c993274dcb251f676f2950d1d36533a2a3d04",
    ),
}
BY_GATES = "--start 12,9,7,2/11,8,3/10,5,1/6,4"


@pytest.fixture(scope="module")
def moves_by_seed():
    """For each of two hash seeds, what `hanoi solve` prints for each set of arguments."""
    asked = [BY_GATES, *(arguments for arguments, _ in PINNED.values())]
    commands = [f"solve {arguments}" for arguments in asked]
    return {
        seed: dict(zip(asked, outputs_of_one_process(commands, PYTHONHASHSEED=seed), strict=True))
        for seed in ("0", "random")
    }


def test_a_search_by_gates_finds_the_same_moves_in_every_process(moves_by_seed):
    first, second = (moves[BY_GATES] for moves in moves_by_seed.values())
    assert first == second and b"12AD" in first


@pytest.mark.parametrize("puzzle", PINNED)
def test_ties_break_the_same_way_under_any_hash_seed(moves_by_seed, puzzle):
    arguments, digest = PINNED[puzzle]
    for seed, moves in moves_by_seed.items():
        assert sha256(moves[arguments]).hexdigest() == digest, seed
