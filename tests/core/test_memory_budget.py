"""The budget that a process's cache and its work share."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest

from hanoi_core.budget import supervised
from hanoi_core.memory import Memory
from tests.support.stack import eventually


@pytest.fixture
def memory():
    made = Memory(most_cached=0)
    made.limit_to(10_000)
    return made


def test_a_claim_pushes_out_the_least_recently_used_and_gives_its_room_back(memory):
    made = []
    look_up = memory.cached(key=str, size=lambda _: 2500)(made.append)
    for name in "abca":
        look_up(name)
    with memory.working():
        memory.claim(4000)
        assert memory.cached_bytes + memory.claimed_bytes <= 10_000
    for name in "acbac":
        look_up(name)
    assert (made, memory.claimed_bytes) == (list("abcb"), 0)


def test_threads_that_miss_together_make_one_copy_and_each_announces_it(memory):
    made, announced, may_end = [], [], Event()
    look_up = memory.cached(key=str, size=len, is_slow=True)(
        lambda n: made.append(n) or (may_end.wait() and n)
    )

    def ask():
        with supervised(before_slow_work=lambda: announced.append(1)):
            return look_up("x")

    with ThreadPoolExecutor(6) as pool:
        answers = [pool.submit(ask) for _ in range(6)]
        eventually(lambda: len(announced) == 6)
        may_end.set()
    assert ([each.result() for each in answers], ask(), made, len(announced)) == (
        ["x"] * 6,
        "x",
        ["x"],
        6,
    )


def test_a_claim_waits_for_others_and_no_small_one_overtakes_it(memory):
    granted, waiting = [], set()

    def claim(size):
        with supervised(check=lambda: waiting.add(size)), memory.working():
            memory.claim(size)
            granted.append((size, memory.claimed_bytes))

    with ThreadPoolExecutor() as pool, memory.working():
        memory.claim(3000)
        for size in (50_000, 1):
            pool.submit(claim, size)
            eventually(lambda size=size: size in waiting)
        memory.claim(3000)
        assert granted == []
    assert granted == [(50_000, 50_000), (1, 1)]


def test_two_that_each_need_the_others_room_both_end(memory):
    both_hold = Barrier(2)

    def grow(_):
        with memory.working():
            memory.claim(4000)
            both_hold.wait()
            memory.claim(4000)
            return memory.claimed_bytes

    with ThreadPoolExecutor() as pool:
        assert sorted(pool.map(grow, range(2), timeout=60)) == [8000, 12_000]
