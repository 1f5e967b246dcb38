"""Typing on the grid, and keeping what was made."""

import json
import re

from browsing import downloaded, drag, drop, expect, point, press, says, show, verdict_is
from support import MENDED, ROOT, SQUARES

import starcert
from starcert_service.families import FAMILIES


def saved(page):
    press(page, "Save")
    return starcert.parse(downloaded(page, "JSON"))[0]


def type_at(page, column, row, keys):
    page.mouse.click(*point(page, column, row))
    page.keyboard.type(keys)


def start(page, family, cells):
    page.select_option("#family", family)
    expect(page.locator("#grids .coordinate")).to_have_count(cells)
    expect(page.locator("#grids")).to_have_attribute("aria-busy", "false")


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


def drawn(page):
    expect(page.locator("#grids")).to_have_attribute("aria-busy", "false")


def test_a_nonograms_runs_are_typed_beside_the_grid(page):
    start(page, "nonogram", 12)
    page.select_option("#size", "3")
    for column, row, keys in [(-0.8, 0, "1,1"), (-0.8, 1, "3"), (0, -0.8, "2"), (1, -0.8, "1"), (2, -0.8, "2")]:
        expect(page.locator("#grids .coordinate")).to_have_count(6)
        drawn(page)
        type_at(page, column, row, keys)
    verdict_is(page, "Unique")
    assert saved(page).to_json() | {"givens": []} == {
        "family": "nonogram",
        "row_runs": [[1, 1], [3], []],
        "column_runs": [[2], [1], [2]],
        "givens": [],
    }


def test_a_zip_starts_empty_and_takes_numbers_above_nine(page):
    start(page, "zip", 10)
    verdict_is(page, "Keep going")
    for cell in range(10):
        page.mouse.click(*point(page, cell % 5, cell // 5))
        drawn(page)
    type_at(page, 4, 4, "10")
    assert list(saved(page).numbers[8:]) == ["D2", "E5", "E2"]


def test_pieces_and_blocks_are_drawn_on_a_packings_page(page):
    start(page, "packing", 8)
    page.select_option("#size", "2")
    drag(page, (0, 0), (1, 0), (1, 1))
    drawn(page)
    press(page, "Block")
    page.mouse.click(*point(page, 0, 0))
    verdict_is(page, "Unique")
    record = saved(page).to_json()
    assert (record["page"], [piece["shape"] for piece in record["pieces"]]) == (["#.", ".."], [["xx", "x."]])


def test_arrows_are_dragged_from_tail_to_head(page):
    start(page, "arrows", 10)
    drag(page, (0, 0), (2, 0), (2, 1))
    verdict_is(page, "Unique")
    assert saved(page).to_json()["arrows"] == [{"cells": ["A1", "B1", "C1", "C2"], "heading": "down"}]


def test_a_rule_without_a_tool_is_typed_and_generate_says_that_it_cant_heed_it(page):
    start(page, "sudoku", 18)
    page.check("#as-text")
    page.fill("#source", page.input_value("#source").replace("{", '{\n  "diagonals": true,'))
    page.uncheck("#as-text")
    says(page, "#obstacle", "no puzzles with diagonals")
    expect(page.locator("#generate")).to_be_disabled()
    page.check("#as-text")
    page.fill("#source", '{\n"family": "sudoku",\n"diagonals": true,\n"givens": "123"\n}')
    says(page, "#details", "line 4")


def test_generate_heeds_the_count_of_guests(page):
    page.select_option("#family", "seating")
    page.select_option("#count", "4")
    page.click("#generate")
    says(page, "#details", "It is new")
    assert len(saved(page).seats) == 4


def test_every_family_can_be_chosen_and_starts_without_a_fault(page):
    for family in FAMILIES:
        page.select_option("#family", family)
        expect(page.locator("#verdict")).to_have_text(re.compile("Unique|Ambiguous|Impossible|Keep "))
        expect(page.locator("#grids figure").first).to_be_visible()


def test_a_typed_star_battle_goes_on_the_grid_only_if_that_shows_the_same_puzzle(page):
    page.check("#as-text")
    record = {"family": "star_battle", "boards": ["AABB", "AABB", "CCDD", "CCDD"], "stars": 1, "givens": ""}
    for unfit in (record, record | {"boards": ["AABBAABBCCDDCCDD"], "board_2": "AAABAABBCCDDCCDD"}):
        page.fill("#source", json.dumps(unfit))
        page.click("#as-text")
        says(page, "#notes", "The grid can't show this record")
    page.fill("#source", json.dumps(record | {"boards": ["AABBAABBCCDDCCDD"]}))
    page.uncheck("#as-text")
    expect(page.locator("#grids .coordinate")).to_have_count(8)
    assert saved(page) == SQUARES


def test_clear_and_generate_heed_a_familys_settings(page):
    page.click("#clear")
    expect(page.locator("#grids figure")).to_have_count(2)
    start(page, "takuzu", 12)
    page.check("#distinct_lines")
    page.click("#clear")
    expect(page.locator("#tier option", has_text="Medium")).to_be_disabled()
    page.click("#generate")
    says(page, "#details", "It is new")
    made = saved(page)
    assert made.distinct_lines
    assert not made.signs


def test_a_row_that_is_painted_back_is_unchanged(page):
    drop(page, {"book.csv": starcert.convert([SQUARES, MENDED], "csv")})
    verdict_is(page, "Ambiguous")
    type_at(page, 0, 0, "B")
    says(page, ".rows", "changed")
    press(page, "Region A")
    page.mouse.click(*point(page, 0, 0))
    expect(page.locator(".rows")).not_to_contain_text("changed")


def test_only_the_links_short_form_names_a_family():
    folder = ROOT / "service/starcert_service/server/workbench"
    quoted = re.compile(f'"({"|".join(FAMILIES.keys() - {"model"})})"')
    assert [file.name for file in folder.iterdir() if quoted.search(file.read_text())] == ["short_links.js"]


def test_another_layout_of_the_same_record_keeps_what_was_said_of_it(page, server):
    page.goto(f"{server.web}#v=2&stars=1&size=4&boards={MENDED.boards[0]}&giv")
    page.check("#as-text")
    verdict_is(page, "Damaged link")
    drop(page, {"book.csv": f"name,stars,board_1,solution\nwrong,1,{MENDED.boards[0]},xxxx{'.' * 12}\n"})
    verdict_is(page, "Fails the gate")
    page.fill("#stars", "2")
    verdict_is(page, "Impossible")
    page.fill("#stars", "1")
    page.check("#as-text")
    verdict_is(page, "Fails the gate")
    says(page, ".rows", "wrong-answer")


def test_the_sign_tool_changes_signs_alone_however_they_are_written(page, server):
    page.goto(f"{server.web}#v=2&takuzu=4x4&signs=B1%3DA1&givens=0{'o' * 15}&whole=1&end=1")
    press(page, "Sign")
    page.locator("#grids svg").focus()
    page.keyboard.press("Delete")
    page.keyboard.press("=")
    changed = saved(page)
    assert (changed.givens[0], list(changed.signs)) == ("0", ["A1xB1"])


def test_four_boards_of_one_cell_are_no_larger_board(page):
    page.click("#clear")
    page.select_option("#boards", "4")
    page.select_option("#size", "1")
    for board in range(4):
        page.mouse.click(*point(page, 0, 0, board))
    verdict_is(page, "Unique")
