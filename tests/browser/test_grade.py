import pytest
from playwright.sync_api import expect

from tests.browser.reading import (
    alert,
    button,
    drawn_position,
    expect_caption,
    expect_fact,
    field,
    go_to,
    part,
    run_curl,
    share_link,
)
from tests.support.printed_answers import printed, shortest


def grade(page, heading, **fields):
    for name, value in fields.items():
        field(page, name).fill(value)
    button(page, "Grade").click()
    expect(part(page, ".verdict h2")).to_have_text(heading)


def test_verdicts_and_the_board_at_the_first_wrong_move(visit):
    page = visit("/#grade?disks=2")
    grade(page, "Wrong at move 2", moves="A -> B\n\nA -> B\nB -> C")
    expect(part(page, ".offending")).to_have_text("A -> B")
    expect(part(page, ".offending")).to_have_attribute("value", "3")
    expect_fact(page, "Best next move", "Disk 2 from A to C")
    assert drawn_position(page) == [[2], [1], []]
    grade(page, "Legal, but unfinished", moves="1AB")
    grade(page, "Solved, but not optimal", moves="1AC 1CB 2AC 1BC")
    field(page, "extract").check()
    grade(page, "Solved, and optimal", moves="I think it is:\n1AB\n2AC\n1BC\nDone.")

    shared = visit(share_link(page))
    expect(field(shared, "extract")).to_be_checked()
    expect(part(shared, ".verdict h2")).to_have_text("Solved, and optimal")


def test_hostile_text_stays_text_on_the_page_and_in_the_shell(visit, tmp_path):
    labels = ["<img src=x onerror=alert(1)>", "'$(touch made)'", "அ&amp;"]
    answer = "<script>alert(1)</script> `touch made` \\n '"
    page = visit("/#grade")
    grade(page, "Cannot read line 1", labels=",".join(labels), moves=answer)
    for view in (page, visit(share_link(page))):
        expect(part(view, ".peg")).to_have_text(labels)
        expect(part(view, ".offending")).to_have_text(answer)
        expect(part(view, ":is(img, script)")).to_have_count(0)
    assert run_curl(page, tmp_path)["read_as"] == labels
    assert list(tmp_path.iterdir()) == []


def test_a_long_answer_is_left_out_of_the_link_and_sent_as_a_file(visit, service, tmp_path):
    answer = service.get("/v1/moves", disks=13, format="text").text.replace("\n", " ")
    page = visit("/#grade?disks=13")
    grade(page, "Solved, and optimal", moves=answer)
    assert share_link(page).endswith("moves=")
    (tmp_path / "answer.txt").write_text(answer)
    assert run_curl(page, tmp_path)["optimal"] is True


def test_a_refused_puzzle_takes_the_last_verdict_away(visit):
    page = visit("/#grade", provokes=[422])
    expect(part(page, ".verdict")).to_be_visible()
    field(page, "labels").fill("A,A,B")
    button(page, "Grade").click()
    expect(alert(page)).to_contain_text("Peg labels: ")
    expect(part(page, ".verdict")).to_be_hidden()


def test_a_verdict_goes_as_soon_as_its_answer_or_puzzle_is_edited(visit):
    page = visit("/#grade?disks=1&moves=1AC")
    for name, edited in (("moves", "A -> C"), ("labels", "A,B,C")):
        grade(page, "Solved, and optimal")
        expect(part(page, ".verdict")).to_be_visible()
        field(page, name).fill(edited)
        expect(part(page, ".verdict")).to_be_hidden()


def test_a_long_answer_outlasts_other_views_and_is_not_made_up_elsewhere(visit, service):
    answer = service.get("/v1/moves", disks=13, format="text").text
    page = visit("/#grade?disks=13")
    field(page, "moves").evaluate("(box, text) => { box.value = text; }", answer)
    grade(page, "Solved, and optimal")
    link = share_link(page)
    go_to(page, "Watch")
    expect_caption(page, "The start")
    go_to(page, "Grade")
    expect(field(page, "moves")).to_have_value(answer)
    page.reload()
    expect(part(page, ".verdict h2")).to_have_text("Solved, and optimal")

    elsewhere = visit(link)
    expect(part(elsewhere, ".empty")).to_be_visible()
    expect(field(elsewhere, "moves")).to_have_value("")


def test_unreadable_text_does_not_look_like_an_illegal_move(visit):
    page = visit("/#grade?disks=2")
    colour = "node => getComputedStyle(node).color"
    grade(page, "Wrong at move 2", moves="1AB\n2AB\n1BC")
    illegal = part(page, ".verdict h2").evaluate(colour)
    grade(page, "Cannot read line 2", moves="1AB\nlet me think\n1BC")
    assert part(page, ".verdict h2").evaluate(colour) != illegal
    expect(part(page, ".verdict p")).to_contain_text("“Extract from a longer reply” finds")
    expect(part(page, ".verdict p")).not_to_contain_text("template")


def test_the_graded_lines_and_a_cut_off_answer_are_shown(visit):
    page = visit("/#grade?disks=2&extract=true")
    grade(page, "Solved, and optimal", moves="Here it is:\n1AB\n2AC\n1BC\nThat is all.")
    expect_fact(page, "Lines graded", "2\N{EN DASH}4")
    expect(part(page, ".graded")).to_have_text(["1AB", "2AC", "1BC"])
    grade(page, "The answer is cut off", moves="moves = [[1,0,1],[2,0,2],[1,2")
    expect(part(page, ".verdict p")).to_contain_text("2 legal moves. They do not reach the goal")


def test_a_doubt_is_shown_with_its_line_and_the_form_can_settle_it(visit):
    page = visit("/#grade?disks=2")
    grade(page, "Wrong at move 1", moves="Here:\n2 A B\n1 A C\n2 B C")
    expect(part(page, ".doubts li")).to_contain_text("set “Disk numbers” to “1 is the largest”")
    expect(part(page, ".doubted")).to_have_text("2 A B")
    field(page, "disk_numbers").select_option(label="1 is the largest")
    grade(page, "Solved, and optimal")
    expect(part(page, ".doubts")).to_be_hidden()


def test_play_can_carry_on_after_an_illegal_move(visit):
    page = visit("/#grade?disks=2")
    page.get_by_label("Carry on after an illegal move").check()
    grade(page, "Solved", moves="1AB\n2AB\n2AC\n1BC")
    for view in (page, visit(share_link(page))):
        expect(part(view, ".verdict p")).to_have_text("In 3 moves, with 1 refused attempt.")
        expect(part(view, ".refusals li")).to_contain_text("Move 2 was refused: disk 2 cannot lie")
        expect(view.locator("#notice")).to_be_hidden()
        assert drawn_position(view) == [[], [], [2, 1]]


@pytest.mark.parametrize(
    ("form", "between"), [("{d}{a}{b}", " "), ("move disk {d} from {a} to {b}", ", ")]
)
def test_the_wrong_move_of_a_long_line_is_shown(visit, form, between):
    moves = shortest(9)
    moves[400] = (7, 1, 0)
    page = visit("/#grade?disks=9")
    grade(page, "Wrong at move 401", moves=printed(form, "ABC", moves).replace("\n", between))
    expect(part(page, ".offending mark")).to_have_text(printed(form, "ABC", [moves[400]]))
