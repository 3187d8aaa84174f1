import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    PHONE,
    alert,
    button,
    drawn_position,
    enter,
    expect_caption,
    expect_fact,
    field,
    go_to,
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
    expect(alert(page)).to_be_hidden()


def test_a_link_to_an_illegal_position_is_refused(visit):
    page = visit("/#play?disks=2&start=1,2//", provokes=[422])
    expect(alert(page)).to_contain_text("Start")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("121323", "Solved in 3 moves! That is the shortest solution."),
        ("13321323", "Solved in 4 moves! The shortest solution has 3."),
    ],
)
def test_the_end_says_whether_the_game_was_shortest(game, keys, words):
    page = game("disks=2")
    page.keyboard.type(keys)
    expect_caption(page, words)


def test_a_shortest_solution_from_the_games_own_start_can_be_watched(game):
    page = game("disks=2&start=2/1/")
    page.keyboard.type("1323")
    go_to(page, "Watch a shortest solution")
    expect_fact(page, "Moves", "2")
    assert drawn_position(page) == [[2], [1], []]


def test_after_a_failed_change_the_form_shows_the_game_on_the_board(game):
    page = game("disks=3", provokes=[422])
    page.keyboard.type("13")
    enter(field(page, "disks"), 2000)
    expect(alert(page)).to_contain_text("Disks: must be at most 1000")
    expect(field(page, "disks")).to_have_value("3")
    assert drawn_position(page) == [[3, 2], [], [1]]
    assert "disks=3" in share_link(page)


@pytest.mark.parametrize(
    "discard",
    [
        lambda page: button(page, "Random puzzle").click(),
        lambda page: button(page, "Restart").click(),
        lambda page: field(page, "disks").press("ArrowUp"),
    ],
    ids=["random", "restart", "disks"],
)
def test_a_discarded_game_can_be_brought_back(game, discard):
    page = game("disks=3")
    page.keyboard.type("1312")
    discard(page)
    expect_fact(page, "Moves made", "0")
    button(page, "Bring back the earlier game").click()
    expect_fact(page, "Moves made", "2")
    expect(field(page, "disks")).to_have_value("3")
    assert drawn_position(page) == [[3], [2], [1]]


def test_the_keys_work_right_after_choosing_a_puzzle(game):
    page = game("disks=3")
    field(page, "variant").focus()
    field(page, "variant").select_option("linear")
    page.keyboard.type("12")
    expect_fact(page, "To the goal", "25 moves")
    field(page, "disks").click(click_count=3, position={"x": 15, "y": 15})
    page.keyboard.type("2\n1223")
    expect_fact(page, "To the goal", "6 moves")
    expect(field(page, "disks")).to_have_value("2")


@pytest.mark.parametrize("slide", [10, 40])
def test_a_tap_that_slides_is_still_a_tap(game, slide):
    page = game("disks=2", **PHONE)
    finger = page.context.new_cdp_session(page)
    for index in (0, 2):
        box = peg(page, index).bounding_box()
        for kind, right in (("touchStart", 20), ("touchMove", 20 + slide)):
            point = {"x": box["x"] + right, "y": box["y"] + 99}
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect_caption(page, "Moved disk 1 from A to C")


def test_a_phones_first_screen_has_the_goal_and_the_board(game):
    page = game("variant=tricolor&disks=6", **PHONE)
    for selector in (".goal", ".game", "[data-action=hint]"):
        expect(part(page, selector)).to_be_in_viewport(ratio=1)


def test_a_rule_about_directions_is_kept(game):
    page = game("disks=2")
    enter(field(page, "allowed"), "A>C,C>B,B>A")
    page.keyboard.type("12")
    expect_caption(page, "From A a disk moves only to C.")
    page.keyboard.type("13")
    expect_fact(page, "To the goal", "4 moves")
