"""Every family on the page."""

import json
import re

import pytest
from browsing import address, downloaded, expect, point, press, says, show, verdict_is
from servers import post
from support import ROOT

import starcert

GAMES = {puzzle.family: puzzle for puzzle in starcert.read(ROOT / "examples" / "games.jsonl")}
FAMILIES = ["star_battle", "takuzu", "zip", "sudoku", "seating", "packing", "arrows", "model"]


def drawing(page):
    return page.locator("#grids").inner_html()


def rules(page):
    return json.loads(address(page)["text"])


@pytest.mark.parametrize("family", FAMILIES)
def test_a_generated_puzzle_is_solved_hinted_audited_and_certified(page, family):
    page.evaluate("() => { let seed = 0; crypto.getRandomValues = () => [++seed] }")
    page.select_option("#family", family)
    expect(page.locator("#verdict")).to_have_text(re.compile("Unique|Ambiguous|Keep "))
    page.click("#generate")
    says(page, *(("#notes", "Nothing new") if family == "model" else ("#details", "It is new")))
    verdict_is(page, "Unique")
    expect(page.locator("#grids")).to_have_attribute("aria-busy", "false")
    unsolved = drawing(page)
    page.click("#solve")
    assert drawing(page) != unsolved
    page.click("#solve")
    assert drawing(page) == unsolved
    page.click("#step")
    says(page, "#notes h3", "·")
    assert address(page)["marks"]
    page.click("#audit")
    says(page, "#notes h3", "Nothing to repair")
    verified = starcert.verify(downloaded(page, "Download certificate").encode())
    assert (verified.verdict, verified.puzzle.family) == ("unique", family)
    before = address(page)
    page.reload()
    verdict_is(page, "Unique")
    assert address(page) == before


@pytest.mark.parametrize("family", ["sudoku", "seating"])  # on a grid, and as text; the service's tests have the others
def test_hints_lead_to_the_end(page, family):
    show(page, GAMES[family], "Unique")
    heading = page.locator("#notes h3")
    for _ in range(GAMES[family].answer_variables + 1):
        page.click("#step")
        expect(heading).not_to_contain_text("Looking")
        if "·" not in heading.inner_text():
            break
    expect(heading).to_have_text("Solved")


def test_a_zip_is_edited_on_the_grid_and_repaired(page):
    show(page, starcert.Zip(3, 3, "A1 C3"), "Ambiguous")
    page.mouse.click(*point(page, 0, 0))
    says(page, "#details", "needs at least two numbers")
    page.keyboard.press("1")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("2")
    press(page, "Wall")
    page.mouse.click(*point(page, 0, 0.4))
    assert (rules(page)["numbers"], rules(page)["walls"]) == (["A1", "B1", "C3"], ["A1|A2"])
    verdict_is(page, "Unique")
    press(page, "Mark")
    page.mouse.click(*point(page, 1, 0.4))
    page.click("#step")
    says(page, "#notes", "No solution has the mark at B1-B2")

    show(page, starcert.Zip(3, 3, "A1 C3"), "Ambiguous")
    page.click("#audit")
    press(page, "Apply")
    verdict_is(page, "Unique")


def test_a_sudoku_is_edited_by_keys_and_by_the_keypad(page):
    show(page, GAMES["sudoku"], "Unique")
    page.mouse.click(*point(page, 1, 0))
    page.keyboard.press("1")
    verdict_is(page, "Impossible")
    page.keyboard.press("ArrowLeft")
    press(page, "Delete")
    verdict_is(page, "Unique")
    press(page, "Mark")
    press(page, "3")
    assert rules(page)["givens"] == GAMES["sudoku"].givens
    page.click("#step")
    says(page, "#notes h3", "A mark is wrong")


def test_a_table_is_edited_as_text(page):
    show(page, GAMES["seating"], "Unique")
    says(page, "#grids", "Ann")
    page.locator("#source").press("Control+End")
    page.keyboard.press("Backspace")
    verdict_is(page, "No verdict")
    page.keyboard.type("}")
    verdict_is(page, "Unique")


@pytest.mark.parametrize("route", ["ask", "make", "gate", "mend"])
@pytest.mark.parametrize(
    "body", [b"[]", b"\xff", {}, {"question": [], "seed": "1", "records": [1], "mends": {}, "book": "a"}], ids=str
)
def test_the_pages_routes_refuse_junk(server, route, body):
    assert post(f"{server.web}workbench/{route}", body)[0] == 400
