"""The page, in real headless Chromium."""

import os
import shutil
from pathlib import Path
from urllib.parse import parse_qs

import pytest
from servers import Server
from support import AMBIGUOUS, BOOK, DATA, DEMO, IMPOSSIBLE, SOUND, TANGO, brute_force, cli

import starcert

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=20_000)
CHROMIUM = os.environ.get("STARCERT_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH or in STARCERT_CHROMIUM")
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
CELL_SIDE = 32  # in the SVG's units


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-background-networking", "--disable-quic"]
        )


@pytest.fixture
def page(browser, server):
    """Any script error, alert or breach of the content policy fails the test."""
    page = browser.new_page(viewport={"width": 1280, "height": 900}, has_touch=True)
    faults = []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)

    def note_policy_breach(message):
        if "Content Security" in message.text:
            faults.append(message.text)

    page.on("console", note_policy_breach)
    page.goto(server.web)
    yield page
    page.context.close()
    assert faults == []


def point(page, column, row, board=0):
    """Where the middle of a cell is on the screen."""
    to_screen = "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()"
    middle = [CELL_SIDE * (column + 0.5), CELL_SIDE * (row + 0.5)]
    found = page.locator("#grids svg").nth(board).evaluate(to_screen, middle)
    return found["x"], found["y"]


def drag(page, *cells):
    page.mouse.move(*point(page, *cells[0]))
    page.mouse.down()
    for cell in cells[1:]:
        page.mouse.move(*point(page, *cell))
    page.mouse.up()


def verdict_is(page, text):
    expect(page.locator("#verdict")).to_have_text(text)


def paste(page, text):
    page.click("#paste")
    page.fill("#text", text)
    page.click("#load")


def address(page):
    """The state that the page keeps after the # of its address."""
    page.wait_for_timeout(250)
    return {key: values[0] for key, values in parse_qs(page.url.partition("#")[2]).items()}


def blank(page, size):
    page.select_option("#boards", "1")
    page.select_option("#size", str(size))
    page.click("#clear")


def stars_shown(page):
    return page.locator("#grids polygon").evaluate_all("stars => stars.map(it => it.getAttribute('transform'))")


def test_paint_four_squares_repair_them_and_verify_the_certificate(page, here):
    blank(page, 4)
    for label, (x, y) in zip("ABCD", [(0, 0), (2, 0), (0, 2), (2, 2)]):
        if label == "D":
            expect(page.locator("#details")).to_contain_text("region D is missing, and 4 cells are unpainted")
        page.get_by_role("button", name=f"Region {label}").click()
        drag(page, (x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
    verdict_is(page, "Ambiguous")
    page.click("#solve")
    first = stars_shown(page)
    page.click("#flip")
    assert len(first) == 4
    assert set(first) & set(stars_shown(page)) == set()

    page.click("#audit")
    page.get_by_role("button", name="Preview").first.click()
    expect(page.locator("figcaption")).to_have_text("Preview")
    page.get_by_role("button", name="Apply").first.click()
    verdict_is(page, "Unique")
    with page.expect_download() as download:
        page.click("#certify")
    download.value.save_as("certificate.json")
    Path("painted.txt").write_text(address(page)["boards"])
    ran = cli("verify", "certificate.json", "--puzzle", "painted.txt", "--expect", "unique")
    assert ran.status == 0, ran

    page.keyboard.press("Control+z")
    verdict_is(page, "Ambiguous")
    page.click("#undo")
    expect(page.locator("#details")).to_contain_text("4 cells are unpainted")


def test_hints_solve_two_boards_and_the_address_holds_it_all(page):
    puzzle = starcert.read(BOOK)[0]
    paste(page, starcert.convert(puzzle, "text"))
    expect(page.locator("#name")).to_have_text(puzzle.name)
    for step in starcert.grade(puzzle).steps:
        page.click("#step")
        expect(page.locator("#notes p").first).to_have_text(step.reason)
        assert page.locator("#grids .ring").count() == 2 * len(step.stars + step.dots)
    page.click("#step")
    expect(page.locator("#notes h3")).to_have_text("Solved")
    assert address(page)["marks"] == puzzle.answer
    page.reload()
    verdict_is(page, "Unique")
    assert len(stars_shown(page)) == 16


def test_junk_and_markup_stay_text(page, server):
    paste(page, f"{MARKUP}\n%%%\n\x01")
    expect(page.locator("#paste-error")).to_contain_text("line")
    page.fill("#text", f"name: {MARKUP}\nAAAB\nAABB\nCCDD\nCCDD")
    page.click("#load")
    expect(page.locator("#name")).to_have_text(MARKUP)
    assert page.locator("main img, main b, dialog img").count() == 0
    page.goto(f"{server.web}#boards=<svg>&stars=x")
    expect(page.locator("#notes")).to_contain_text("holds no puzzle")


def test_keyboard_touch_voids_and_split_regions(page):
    blank(page, 4)
    page.locator("#grids svg").focus()
    page.keyboard.type("aaabaabbccddccdd")
    verdict_is(page, "Unique")
    page.get_by_role("button", name="Region A").click()
    page.touchscreen.tap(*point(page, 3, 3))
    expect(page.locator("#details")).to_contain_text("Region A of board 1 is in 2 pieces")
    page.select_option("#boards", "2")
    page.get_by_role("button", name="Void").click()
    page.touchscreen.tap(*point(page, 0, 0))
    assert address(page)["boards"] == "*AABAABBCCDDCCDA_*" + "-" * 15


def test_the_conflict_and_a_wrong_mark(page):
    paste(page, starcert.convert(IMPOSSIBLE, "text"))
    verdict_is(page, "Impossible")
    page.click("#audit")
    expect(page.locator("#notes")).to_contain_text(starcert.audit(IMPOSSIBLE).conflict.sentence[1:])
    assert page.locator("#grids .reason").first.get_attribute("d")
    paste(page, starcert.convert(SOUND, "text"))
    verdict_is(page, "Unique")
    page.get_by_role("button", name="Mark", exact=True).click()
    page.mouse.click(*point(page, SOUND.answer.index("x"), 0, board=1))
    page.click("#step")
    expect(page.locator("#notes h3")).to_have_text("A mark is wrong")


def test_tango(page):
    puzzle = starcert.read(TANGO)[0]
    paste(page, starcert.convert(puzzle, "text"))
    expect(page.locator("#family")).to_have_value("takuzu")
    verdict_is(page, "Unique")
    (solution,) = brute_force(puzzle)
    page.get_by_role("button", name="Sign").click()
    # Put the wrong sign between A6 and B6: one click gives "=", and a second gives "x".
    clicks = 2 if solution[30] == solution[31] else 1
    for _ in range(clicks):
        page.mouse.click(*point(page, 0.4, 5))
    verdict_is(page, "Impossible")


def test_a_stale_verdict_never_replaces_a_fresh_one(page):
    verdict_is(page, "Unique")
    held = []
    page.route("**/Check", held.append, times=1)
    page.fill("#stars", "2")
    with page.expect_event("requestfailed"):
        page.keyboard.press("Enter")
        verdict_is(page, "Checking…")
        paste(page, starcert.convert(AMBIGUOUS, "text"))
    verdict_is(page, "Ambiguous")
    assert len(held) == 1


def drop(page, name, content):
    """Drops a file on the page."""
    make = "([name, text]) => { const it = new DataTransfer(); it.items.add(new File([text], name)); return it }"
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(make, [name, content])})


def test_dropping_a_certificate_or_a_book(page):
    certificate = starcert.certify(IMPOSSIBLE).certificate.decode()
    drop(page, "c.json", certificate)
    expect(page.locator("#notes")).to_contain_text("The certificate is valid")
    verdict_is(page, "Impossible")
    drop(page, "c.json", certificate.replace('"stars": 1', '"stars": 2'))
    expect(page.locator("#notes")).to_contain_text("not valid")
    drop(page, "book.csv", DEMO.read_text().replace("ambiguous", MARKUP))
    report = page.frame_locator("#report")
    expect(report.locator("h1")).to_have_text("Failed")
    expect(report.locator("h3").first).to_contain_text(MARKUP)
    expect(report.locator("h1")).to_have_css("font-size", "28px")


def test_a_family_that_it_cannot_show_is_not_taken_for_another(page):
    drop(page, "zip.json", starcert.convert(starcert.Zip(4, 4, "A1 A4"), "jsonl"))
    expect(page.locator("#notes")).to_contain_text("can show only Star Battle and Takuzu")


def test_the_page_asks_for_a_token(page):
    with Server("--web", 0, environment={"STARCERT_TOKEN": "for-the-page"}) as guarded:
        page.goto(guarded.web)
        page.fill("#token", "for-the-page")
        page.get_by_role("button", name="Continue").click()
        verdict_is(page, "Unique")


def test_pasted_rows_are_one_board_and_a_guess_is_shown(page):
    paste(page, "AAAB AABB CCDD CCDD")
    verdict_is(page, "Unique")
    paste(page, (DATA / "faults" / "bare_array_two_stars.json").read_text())
    verdict_is(page, "Ambiguous")
    expect(page.get_by_text("so one was assumed")).to_be_visible()
