"""Painting, solving and repairing on the page."""

from pathlib import Path

from browsing import MARKUP, address, blank, drag, expect, paste, point, press, says, show, stars_shown, verdict_is
from support import AMBIGUOUS, BOOK, DATA, IMPOSSIBLE, SOUND, SQUARES, TANGO, brute_force, cli

import starcert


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
    assert address(page)["marks"] == puzzle.answer.replace(".", "d")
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
    says(page, "#details", "holds no puzzle")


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
    show(page, SOUND, "Unique")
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
    page.route("**/ask?*", held.append, times=1)
    with page.expect_event("requestfailed"):
        page.fill("#stars", "2")
        verdict_is(page, "Checking…")
        paste(page, starcert.convert(AMBIGUOUS, "text"))
    verdict_is(page, "Ambiguous")
    assert len(held) == 1


def test_pasted_rows_are_one_board_and_stars_are_not_guessed(page):
    paste(page, "AAAB AABB CCDD CCDD")
    verdict_is(page, "Unique")
    paste(page, (DATA / "faults" / "bare_array_two_stars.json").read_text())
    says(page, "body", "how many stars")


def test_apply_keeps_the_marks(page):
    show(page, SQUARES, "Ambiguous")
    press(page, "Mark")
    page.mouse.click(*point(page, 0, 0))
    page.click("#audit")
    press(page, "Apply")
    verdict_is(page, "Unique")
    assert address(page)["marks"] == "d" + "o" * 15


def test_a_new_size_is_blank_and_going_back_loses_nothing(page):
    page.select_option("#size", "9")
    assert set(address(page)["boards"]) == {"-"}
    show(page, SOUND, "Unique")
    before = address(page)
    for size in ("4", "5", "7"):
        page.select_option("#size", size)
    assert address(page) == before


def test_erase_takes_the_mark_before_the_region(page):
    show(page, SQUARES, "Ambiguous")
    press(page, "Mark")
    page.mouse.click(*point(page, 0, 0))
    press(page, "Erase")
    drag(page, (0, 0), (1, 0))
    assert "marks" not in address(page)
    assert address(page)["boards"] == SQUARES.boards[0]
    page.mouse.click(*point(page, 0, 0))
    says(page, "#details", "A1 is unpainted")


def test_solve_can_be_turned_off(page):
    page.click("#solve")
    assert len(stars_shown(page)) == 14
    page.click("#solve")
    assert stars_shown(page) == []


def test_no_mark_hides_under_a_given_or_a_void(page):
    show(page, SQUARES, "Ambiguous")
    for tool, column, explanation in (("Given", 0, "printed in the puzzle"), ("Void", 3, "no part of any board")):
        press(page, "Mark")
        says(page, "#tool-help", "your own working")
        page.mouse.click(*point(page, column, 0))
        press(page, tool)
        says(page, "#tool-help", explanation)
        page.mouse.click(*point(page, column, 0))
        press(page, "Mark")
        page.mouse.click(*point(page, column, 0))
        says(page, "#notes", "Not changed")
        assert "marks" not in address(page)
