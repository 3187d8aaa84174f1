import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    PHONE,
    button,
    drawn_position,
    expect_caption,
    expect_fact,
    part,
    share_link,
)


@pytest.fixture
def game(visit):
    def start(query, **options):
        page = visit(f"/#play?{query}", **options)
        expect_fact(page, "Moves made", "0")
        return page

    return start


def peg(page, index):
    return part(page, ".game .peg").nth(index)


def test_keyboard_play_with_hint_undo_and_a_shared_game(game, visit):
    page = game("disks=3")
    assert drawn_position(page, ".goal") == [[], [], [3, 2, 1]]
    page.keyboard.type("12")
    expect_fact(page, "To the goal", "7 moves")
    page.keyboard.type("uh")
    expect_caption(page, "Hint: move disk 1 from A to C.")
    page.keyboard.type("1312")
    expect_fact(page, "To the goal", "5 moves")

    shared = visit(share_link(page))
    expect_fact(shared, "Moves made", "2")
    assert drawn_position(shared) == [[3], [2], [1]]

    page.keyboard.type("32132123")
    peg(page, 0).press("Enter")
    peg(page, 2).press("Space")
    expect_caption(page, "Solved in 7 moves")
    expect_fact(page, "To the goal", "0 moves")


def test_mouse_drags_and_clicks(game):
    page = game("disks=2")
    peg(page, 0).drag_to(peg(page, 1))
    assert drawn_position(page) == [[2], [1], []]
    peg(page, 0).drag_to(page.locator("#share"))
    expect_caption(page, "Disk 2 is back on A")
    peg(page, 0).click()
    peg(page, 2).click()
    assert drawn_position(page) == [[], [1], [2]]
    button(page, "Restart").click()
    assert drawn_position(page) == [[2, 1], [], []]


def test_touch_taps_and_drags(game):
    page = game("disks=2", **PHONE)
    for index in (0, 1, 0, 2):
        peg(page, index).tap()
    expect_fact(page, "To the goal", "1 move")
    box = peg(page, 1).bounding_box()
    path = [{"x": box["x"] + box["width"] * share, "y": box["y"] + 99} for share in (0.5, 1, 1.5)]
    finger = page.context.new_cdp_session(page)
    for kind, point in zip(("touchStart", "touchMove", "touchMove"), path, strict=True):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_caption(page, "Solved in 3 moves")


@pytest.mark.parametrize(
    ("variant", "keys", "words", "position"),
    [
        ("classic", "1212", "cannot lie on the smaller disk 1", [[2], [1], []]),
        ("cyclic", "13", "From A a disk moves only to B.", [[2, 1], [], []]),
        ("linear", "13", "From A a disk moves only to B.", [[2, 1], [], []]),
        ("bicolor", "1212", "Moved disk 2 from A to B", [[], [1, 2], []]),
    ],
)
def test_each_variant_keeps_its_rules(game, variant, keys, words, position):
    page = game(f"variant={variant}&disks=2")
    page.keyboard.type(keys)
    expect_caption(page, words)
    assert drawn_position(page) == position


def test_a_random_puzzle_is_the_one_the_service_drew(game):
    page = game("disks=12")
    with page.expect_response("**/v1/puzzles?*") as drawn:
        button(page, "Random puzzle").click()
    (puzzle,) = drawn.value.json()["items"]
    expect(page.locator("#curl")).to_contain_text(
        "start=" + "/".join(",".join(map(str, disks)) for disks in puzzle["start"])
    )
    expect(part(page, ".facts")).to_contain_text(f"{int(puzzle['distance']):,} move")
    assert drawn_position(page) == puzzle["start"]


def test_play_goes_on_where_hints_are_out_of_reach(game):
    page = game("disks=12&pegs=5&start=12,11,10,9,8,7,6,4/3,1/5/2/", provokes=[422])
    button(page, "Hint").click()
    expect_caption(page, "out of reach")
    page.keyboard.type("15")
    expect_fact(page, "Moves made", "1")
    expect_fact(page, "To the goal", "Unknown")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_link_to_an_illegal_position_is_refused(visit):
    page = visit("/#play?disks=2&start=1,2//", provokes=[422])
    expect(page.get_by_role("alert")).to_contain_text("Start")
