"""The page by keyboard, on a phone, and when the server doesn't answer."""

import pytest
from browsing import address, expect, paste, point, press, says, show, smallest_label, touch, verdict_is
from servers import Server
from support import BOOK, DEMO, SOUND, SQUARES, cli, empty, with_cell

import starcert

SIX_BOARDS = starcert.StarBattle(starcert.read(BOOK)[0].boards * 3, 1)


def is_on_screen(page, place):
    box = page.locator(place).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"] + 1


def scroll_to_the_board(page):
    """Gives how far down that is."""
    return page.locator("#grids svg").first.evaluate("svg => (svg.scrollIntoView({block: 'center'}), scrollY)")


def test_a_token_is_typed_and_a_wrong_one_can_be_corrected(page):
    with Server("--web", 0, environment={"STARCERT_TOKEN": "for-the-page"}) as guarded:
        page.goto(guarded.web)
        expect(page.locator("#token")).to_be_focused()
        page.keyboard.type("wrong\n")
        verdict_is(page, "No verdict")
        press(page, "Try again")
        expect(page.locator("#token")).to_be_focused()
        page.keyboard.type("for-the-page\n")
        verdict_is(page, "Unique")


def test_a_board_leaves_other_keys_to_the_browser(page):
    first, second = page.locator("#grids svg").all()
    first.focus()
    page.evaluate("addEventListener('keydown', event => (window.wasCancelled = event.defaultPrevented))")
    for key, is_cancelled in (("ArrowRight", True), ("F5", False), ("Tab", False)):
        page.keyboard.press(key)
        assert page.evaluate("window.wasCancelled") is is_cancelled
    expect(second).to_be_focused()
    page.evaluate("navigator.clipboard.writeText('AABB AABB CCDD CCDD')")
    page.keyboard.press("Control+v")
    verdict_is(page, "Ambiguous")


def test_an_outage_and_a_hang_can_be_tried_again(page):
    verdict_is(page, "Unique")
    page.route("**/ask?*", lambda request: request.abort(), times=1)
    page.fill("#stars", "2")
    says(page, "#details", "can't be reached")
    page.route("**/ask?*", lambda held: None, times=1)
    press(page, "Try again")
    press(page, "Stop")
    press(page, "Try again")
    verdict_is(page, "Impossible")


def test_a_swipe_scrolls_a_pinch_zooms_and_only_a_tap_paints(phone):
    show(phone, SIX_BOARDS, "Unique")
    before = address(phone)
    scroll_to_the_board(phone)
    phone.touchscreen.tap(*point(phone, 7, 0))
    assert address(phone)["boards"] == with_cell(before["boards"], 7, "A") != before["boards"]
    phone.click("#undo")
    top = scroll_to_the_board(phone)
    x, y = point(phone, 3, 3)
    touch(phone, ((x, y), (x, y - 60)))
    phone.wait_for_timeout(500)
    assert phone.evaluate("scrollY") > top
    touch(phone, ((180, 400), (80, 400)), ((220, 400), (320, 400)))
    assert phone.evaluate("visualViewport.scale") > 1
    assert address(phone) == before


def test_a_finger_drags_on_request(phone):
    show(phone, SQUARES, "Ambiguous")
    phone.check("#dragging")
    scroll_to_the_board(phone)
    touch(phone, (point(phone, 0, 0), point(phone, 3, 0)))
    assert address(phone)["boards"] == "AAAAAABBCCDDCCDD"


def test_tools_actions_and_hints_stay_on_a_phones_screen(phone):
    show(phone, SIX_BOARDS, "Unique")
    phone.locator("#grids svg").nth(3).scroll_into_view_if_needed()
    phone.tap("#step")
    says(phone, "#notes", "Beginner")
    assert phone.evaluate("scrollY") > 400
    assert is_on_screen(phone, "#grids .ring >> nth=0")
    assert all(is_on_screen(phone, place) for place in ("#tools", "#actions", "#notes", "#glance"))


def test_warnings_are_whole_and_labels_can_be_read_on_a_phone(phone):
    paste(phone, "AABBC CDDEE AABBC CDDEE ABCDE")
    says(phone, "#details", "Region E")
    assert phone.locator("#status").evaluate("box => box.scrollHeight <= box.clientHeight && box.clientHeight > 96")
    show(phone, empty(25, 5), "Ambiguous")
    assert smallest_label(phone) >= 10
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def test_a_report_can_be_read_on_a_phone_in_the_dark(phone, here):
    cli("book", DEMO, BOOK, "--grade", "--workers", 1, "--html", "report.html")
    phone.emulate_media(color_scheme="dark")
    phone.goto((here / "report.html").as_uri())
    assert smallest_label(phone) >= 9
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    count_lines = """cells => cells.map(cell => {
        const text = new Range();
        text.selectNodeContents(cell.firstElementChild ?? cell);
        return text.getClientRects().length;
    })"""
    assert set(phone.locator("td + td").evaluate_all(count_lines)) == {1}
    expect(phone.locator("body")).to_have_css("background-color", "rgb(18, 21, 29)")


def test_the_board_stays_still_when_a_touch_closes_a_hint(phone):
    show(phone, SOUND, "Unique")
    phone.click("#step")
    says(phone, "#notes h3", "·")
    press(phone, "Void")
    phone.evaluate("scrollTo(0, document.body.scrollHeight)")
    before = point(phone, 3, 6, board=-1)
    phone.touchscreen.tap(*before)
    expect(phone.locator("#notes")).to_be_hidden()
    assert point(phone, 3, 6, board=-1) == pytest.approx(before, abs=1)


def test_a_large_boards_labels_stay_in_sight(phone):
    show(phone, empty(25), "Ambiguous")
    phone.locator(".pane").evaluate("pane => (pane.scrollLeft = 200)")
    phone.evaluate("y => scrollBy(0, y)", point(phone, 0, 4)[1])
    expect(phone.locator(".pinned")).to_have_count(2)
    for label in ("12", "M"):
        expect(phone.locator("#grids .coordinate").get_by_text(label, exact=True)).to_be_in_viewport()


def test_on_its_side_a_phone_shows_the_whole_board_beside_a_hint(phone):
    phone.set_viewport_size({"width": 780, "height": 390})
    show(phone, SOUND, "Unique")
    phone.click("#step")
    says(phone, "#notes h3", "·")
    scroll_to_the_board(phone)
    board, notes = (phone.locator(it).first.bounding_box() for it in ("#grids svg", "#notes"))
    assert board["y"] >= 0
    assert board["y"] + board["height"] <= 390
    assert board["x"] + board["width"] <= notes["x"]
