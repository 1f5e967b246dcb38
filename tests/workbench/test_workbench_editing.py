"""Typing on the grid, and keeping what was made."""

import json
import re

from browsing import downloaded, drop, expect, point, press, says, show, verdict_is
from support import MENDED, ROOT, SQUARES

import starcert
from starcert_puzzles.general.genre import Genre
from starcert_service.families import FAMILIES


def saved(page):
    press(page, "Save")
    return starcert.parse(downloaded(page, "JSON"))[0]


def type_at(page, column, row, keys):
    page.mouse.click(*point(page, column, row))
    page.keyboard.type(keys)


def drag(page, start, end):
    page.mouse.move(*point(page, *start))
    page.mouse.down()
    page.mouse.move(*point(page, *end))
    page.mouse.up()


def start(page, family, cells):
    page.select_option("#family", family)
    expect(page.locator("#grids .coordinate")).to_have_count(cells)
    expect(page.locator("#grids")).to_have_attribute("aria-busy", "false")


def test_the_pages_genres_are_the_registrys():
    source = (ROOT / "service/starcert_service/server/workbench/genres.js").read_text()
    kinds = {name: it.puzzle for name, it in FAMILIES.items() if issubclass(it.puzzle, Genre)}
    declared = {
        name: {"title": it.title, "keys": list(it.keys), "pattern": it.clue_pattern} for name, it in kinds.items()
    }
    assert json.loads(re.search(r"= (\{.*\});", source, re.DOTALL)[1]) == declared


def test_a_genre_takes_clues_and_regions(page):
    start(page, "heyawake", 12)
    type_at(page, 0, 0, "12")
    press(page, "Region")
    drag(page, (2, 0), (2, 5))
    assert saved(page) == starcert.Heyawake(["12 . . . . ."] + [". . . . . ."] * 5, ["1 1 2 3 3 3"] * 6)
    start(page, "yajilin", 12)
    type_at(page, 1, 0, "2s")
    assert saved(page).words[1] == "2s"
    start(page, "heyawake", 12)
    assert saved(page).words[0] == "12"


def test_pearls_and_outer_clues_are_drawn(page):
    show(page, starcert.Masyu(["b . .", ". . .", ". . b"]), "Unique")
    expect(page.locator("#grids .over circle")).to_have_count(2)
    show(page, starcert.Nonogram(row_runs=[[2], [1]], column_runs=[[2], [1]]), "Unique")
    expect(page.locator("#grids .over text")).to_have_count(4)


def test_a_sudoku_is_typed_in_and_takes_a_cage(page):
    press(page, "Mark")
    start(page, "sudoku", 18)
    type_at(page, 0, 0, "53..79")
    page.keyboard.press("Backspace")
    press(page, "Cage")
    drag(page, (0, 1), (1, 1))
    page.keyboard.type("12")
    assert saved(page) == starcert.Sudoku("53..7" + "." * 76, cages=[{"cells": ["A2", "B2"], "sum": 12}])


def test_a_lower_count_of_boards_loses_none(page):
    before = saved(page)
    for count in "12":
        page.select_option("#boards", count)
    assert saved(page) == before


def test_a_preview_is_certified_and_can_still_be_applied(page):
    show(page, SQUARES, "Ambiguous")
    page.click("#audit")
    press(page, "Preview")
    assert starcert.verify(downloaded(page, "Download certificate").encode()).verdict == "unique"
    press(page, "Apply")
    verdict_is(page, "Unique")


def test_a_mend_that_makes_a_duplicate_is_no_mend(page):
    twin = starcert.audit(SQUARES).repairs[0].puzzle
    drop(page, {"book.csv": starcert.convert([twin, SQUARES], "csv")})
    verdict_is(page, "Ambiguous")
    page.click("#audit")
    press(page, "Apply")
    says(page, ".rows", "changed, duplicate")


def test_one_row_without_stars_changes_no_other(page):
    drop(page, {"book.csv": f"name,stars,board_1\nsmall,1,{MENDED.boards[0]}\nforgot,,{'ABCDEFGHIJ' * 10}\n"})
    says(page, ".summary", "1 broken")
    expect(page.locator("#paste-dialog")).to_be_hidden()
    expect(page.locator(".rows button", has_text="small")).to_contain_text("unique")
