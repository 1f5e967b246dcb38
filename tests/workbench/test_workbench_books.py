"""One flow: drop a book, open its broken rows, mend them, and download it."""

import json
import textwrap
from pathlib import Path

import pytest
from browsing import MARKUP, address, downloaded, drop, expect, press, says, verdict_is
from support import DEMO, MENDED, SQUARES, cli, generated

import starcert


def rows(page):
    return page.locator("ol.rows button")


def apply_the_best_repair(page):
    page.click("#audit")
    press(page, "Apply")
    verdict_is(page, "Unique")


def test_mending_a_book(page, here):
    lines = DEMO.read_text().splitlines()
    drop(page, {"demo.csv": "\n".join(f"{line},{extra}" for line, extra in zip(lines, ["setter", "Ann", "Bo", "Cy"]))})
    expect(rows(page)).to_have_text(["2. ambiguousambiguous", "3. impossibleno-solution", "1. soundunique"])
    verdict_is(page, "Ambiguous")
    apply_the_best_repair(page)
    rows(page).nth(1).click()
    verdict_is(page, "Impossible")
    apply_the_best_repair(page)
    rows(page).nth(0).click()
    expect(page.locator("#name")).to_have_text("ambiguous")
    verdict_is(page, "Unique")
    says(page, ".summary", "3 rows: 0 broken, 2 changed")

    (here / "mended.csv").write_text(downloaded(page, "Download mended"))
    assert cli("book", "mended.csv", "--workers", 1).status == 0
    mended = starcert.read("mended.csv")
    assert [puzzle.source.extras["setter"] for puzzle in mended] == ["Ann", "Bo", "Cy"]
    assert [puzzle.answer for puzzle in mended] == [result.solution for result in starcert.check_many(mended)]
    press(page, "Report")
    expect(page.frame_locator("#report").locator("h1")).to_have_text("Passed")


def test_the_report_is_still_there_once_a_row_is_open(page):
    drop(page, {"book.csv": DEMO.read_text().replace("ambiguous", MARKUP)})
    says(page, ".summary", "2 broken")
    rows(page).last.click()
    press(page, "Report")
    report = page.frame_locator("#report")
    expect(report.locator("h3").first).to_contain_text(MARKUP)
    expect(report.locator("h1")).to_have_css("font-size", "28px")
    assert page.locator("main img, main b").count() == 0


def test_a_wrong_answer_is_put_right_and_an_unreadable_row_is_named(page):
    drop(page, {"book.csv": starcert.convert(MENDED.with_answer("..x.x......x.x.."), "csv") + "junk,4,1,AB,\n"})
    verdict_is(page, "Fails the gate")
    rows(page).nth(1).click()
    verdict_is(page, "Can't be read")
    rows(page).first.click()
    press(page, "Store the right answer")
    verdict_is(page, "Unique")
    mended = downloaded(page, "Download mended")
    assert starcert.parse(mended)[0].answer == starcert.check(MENDED).solution
    assert "junk,4,1,AB," in str(mended)


def test_a_long_book_shows_progress_can_be_cancelled_and_opens_any_row(page):
    book = [*generated(599, 7, 1, 1), SQUARES]
    page.route("**/gate?*", lambda held: None, times=1)
    drop(page, {"long.csv": starcert.convert(book, "csv")})
    expect(page.locator(".book progress")).to_be_visible()
    press(page, "Cancel")
    says(page, ".summary", "not checked")
    verdict_is(page, "Unique")
    press(page, "Check the rest")
    expect(page.get_by_role("button", name="600.")).to_have_class("broken")
    page.get_by_label("Go to row").press_sequentially("555\n")
    expect(page.locator("#name")).to_have_text(book[554].name)


def test_regions_keep_the_books_labels(page):
    drop(page, {"labels.csv": "name,stars,board_1\nodd,1,zz77zz77QQbbQQbb\n"})
    verdict_is(page, "Ambiguous")
    assert sorted(page.locator("#grids .caption").all_text_contents()) == ["7", "Q", "b", "z"]
    assert address(page)["boards"] == "zz77zz77QQbbQQbb"


def test_a_file_that_needs_a_setting_asks_for_it(page):
    drop(page, {"bare.txt": "\n".join(label * 12 for label in "ABCDEFGHIJKL")})
    says(page, "#paste-error", "how many stars")
    page.locator("#paste-stars").press_sequentially("2")
    page.click("#load")
    verdict_is(page, "Ambiguous")
    expect(page.locator("#stars")).to_have_value("2")


def test_a_long_action_can_be_cancelled(page):
    verdict_is(page, "Unique")
    page.route("**/ask?*", lambda held: None, times=1)
    page.click("#certify")
    expect(page.locator("#notes progress")).to_be_visible()
    with page.expect_event("requestfailed"):
        press(page, "Cancel")
    says(page, "#notes", "Cancelled")


def opened_from_disk(page, *paths):
    page.set_input_files("#file", list(paths))


def downloaded_book(page):
    with page.expect_download() as download:
        press(page, "Download mended")
    download.value.save_as(path := Path(download.value.suggested_filename))
    return path


def in_rows(puzzle):
    return "\r\n".join(" ".join(row) for row in textwrap.wrap(puzzle.boards[0], puzzle.width))


(OTHER,) = starcert.generate("star-battle", size=5, boards=1, workers=1)
OWN_FILES = {
    "book.csv": f'\ufeffName;Stars;Board_1;By\r\n\r\na;1;{SQUARES.boards[0]};"Zoë;"\r\nb;1;{OTHER.boards[0]};Bo\r\n',
    "book.txt": f"# For Zoë\r\nname: a\r\n{in_rows(SQUARES)}\r\n\r\nname: b\r\n{in_rows(OTHER)}\r\n",
    "book.json": json.dumps([{"by": "Zoë", "boards": it.boards} for it in (SQUARES, OTHER)], indent=3),
}


@pytest.mark.parametrize("name", OWN_FILES)
def test_the_download_is_the_users_file_but_for_the_mend_and_the_gate_agrees(page, here, name):
    Path(name).write_bytes(original := OWN_FILES[name].encode())
    assert cli("book", name).status == 1
    opened_from_disk(page, name)
    verdict_is(page, "Ambiguous")
    Path(name).write_text("saved again meanwhile")
    apply_the_best_repair(page)
    says(page, "ol.rows", "mended")
    says(page, ".summary", "0 broken")
    mended = downloaded_book(page)
    assert sum(old != new for old, new in zip(original, mended.read_bytes(), strict=True)) == 1
    assert cli("book", str(mended)).status == 0


def test_a_row_that_cant_be_read_is_corrected_in_its_own_text(page, here):
    short = OTHER.boards[0][:-1]
    book = f"name;stars;board_1\r\nZoë;1;{short}\r\n\r\nsquares;1;{SQUARES.boards[0]}\r\n"
    Path("book.csv").write_bytes(book.encode("cp1252"))
    opened_from_disk(page, "book.csv")
    expect(page.locator("#own-text")).to_have_value(f"Zoë;1;{short}")
    expect(page.locator("#grids")).to_be_hidden()
    rows(page).nth(1).click()
    verdict_is(page, "Ambiguous")
    apply_the_best_repair(page)
    rows(page).first.click()
    page.fill("#own-text", f"Zoë;1;{OTHER.boards[0]}")
    press(page, "Correct the row")
    verdict_is(page, "Unique")
    says(page, ".summary", "2 rows: 0 broken, 1 changed")
    mended = downloaded_book(page)
    assert mended.read_bytes().startswith(book.replace(short, OTHER.boards[0]).encode("cp1252")[:-18])
    assert cli("book", str(mended)).status == 0


def test_a_dropped_release_is_verified(page, here):
    Path("book.csv").write_text(starcert.convert([MENDED, OTHER], "csv"))
    assert cli("book", "book.csv", "--out", "release").status == 0
    opened_from_disk(page, *Path("release").iterdir())
    verdict_is(page, "Valid book certificate")
    says(page, "#details", "2 puzzles in 1 book")
    with open("release/certificates.zip", "ab") as archive:
        archive.write(b"more")
    opened_from_disk(page, *Path("release").iterdir())
    verdict_is(page, "Certificate not valid")
