from playwright.sync_api import expect

from tests.browser.reading import PHONE, button, drawn_position, expect_caption, part


def test_rows_are_turned_and_keep_their_place_over_a_reload(visit, service):
    job = service.run(kind="solutions", disks=3, limit=25)
    page, place = visit(f"/#jobs?id={job['id']}"), ".rows [role=status]"
    expect(button(page, "Previous")).to_be_disabled()
    part(page, ".download [name=offset]").fill("2")
    button(page, "Next").click(click_count=2)
    expect(part(page, place)).to_have_text("Rows 23 to 25")
    expect(button(page, "Next")).to_be_disabled()
    page.get_by_role("button", name="Solution 24,").click()
    page.reload()
    expect(part(page, place)).to_have_text("Rows 23 to 25")
    expect(part(page, ".opened-row figcaption")).to_have_text("Solution 24")
    button(page, "Previous").click()
    expect(part(page, place)).to_have_text("Rows 13 to 22")
    expect(part(page, ".part-note")).to_have_text("Only a part: 3 to 25 of 25 solutions.")


def test_long_rows_show_where_they_differ_even_on_a_phone(visit, service):
    job = service.run(kind="solutions", disks=8, offset=10**6, limit=10)
    page = visit(f"/#jobs?id={job['id']}", provokes=[422], **PHONE)
    rows = part(page, ".rows li")
    expect(rows).to_have_count(10)
    assert len({text.partition(" moves")[2] for text in rows.all_text_contents()}) == 10
    assert rows.evaluate_all("rows => rows.every(row => row.scrollWidth <= row.clientWidth)")


def test_a_solution_opens_in_the_player_whatever_its_labels(visit, service):
    puzzle = {"variant": "bicolor", "disks": 4, "labels": ["1", "11", "a>b c"]}
    job = service.run(kind="solutions", slack=1, **puzzle)
    page = visit(f"/#jobs?id={job['id']}")
    page.get_by_role("button", name="Solution 3, 9 moves").press("Enter")
    expect(button(page, "Play")).to_be_focused()
    button(page, "To the end").click()
    expect_caption(page, "Move 9:")
    assert drawn_position(page) == [[], [3, 1], [4, 2]]


def test_a_move_opens_in_the_player_from_a_search_or_from_far_into_a_list(visit, service):
    searched = service.run(kind="moves", variant="cyclic", disks=11, pegs=4)
    page = visit(f"/#jobs?id={searched['id']}")
    button(page, "Move 2").click()
    expect_caption(page, "Move 2:")
    button(page, "To the end").click()
    expect_caption(page, f"Move {int(searched['progress']['total']):,}:")
    assert drawn_position(page) == searched["request"]["goal"]

    far = service.run(kind="moves", disks=40, offset=2**39 - 2, limit=5)
    page.goto(f"/#jobs?id={far['id']}")
    button(page, f"Move {2**39:,}").click()
    expect_caption(page, "disk 40 from A to C")
    assert drawn_position(page) == [[], list(range(39, 0, -1)), [40]]
