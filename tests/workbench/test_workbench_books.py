"""One flow: drop a book, open its broken rows, mend them, and download it."""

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
