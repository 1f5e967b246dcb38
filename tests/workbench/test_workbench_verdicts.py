"""The verdict box must never speak of something other than what the user gave."""

import json
import re

import pytest
from browsing import address, drop, expect, paste, point, press, says, show, stars_shown, verdict_is
from support import DATA, IMPOSSIBLE, MENDED, SOUND, SQUARES

import starcert

OLD_LINK = "#stars=1&boards=AAABAABBCCDDCCDD&marks=.x-------------."


def forged():
    """A certificate of an impossible puzzle that claims another star count."""
    document = json.loads(starcert.certify(IMPOSSIBLE).certificate)
    document["puzzle"] = MENDED.to_json()
    return document


def as_a_linker_cuts(link):
    """Chat and Markdown leave out the punctuation at a link's end."""
    return re.sub(r"[-.,_*~!?)]+$", "", link)


def copied_link(page):
    page.click("#share")
    says(page, "#notes", "Link copied")
    return page.evaluate("navigator.clipboard.readText()")


def follow(page, link):
    page.goto("about:blank")
    page.goto(link)


def test_a_setting_applies_to_one_paste(page):
    page.click("#paste")
    page.locator("#paste-stars").press_sequentially("2")
    page.select_option("#paste-family", "star_battle")
    page.fill("#text", "AAAB AABB CCDD CCDD")
    page.click("#load")
    verdict_is(page, "Impossible")
    paste(page, "https://puzz.link/p?starbattle/5/5/1/8ll41qcb")
    verdict_is(page, "Ambiguous")
    expect(page.locator("#stars")).to_have_value("1")
    page.click("#paste")
    expect(page.locator("#paste-family")).to_have_value("")


@pytest.mark.parametrize("way", ["pasted", "sorted", "escaped", "cut"])
def test_a_forged_certificate_is_refused_in_the_verdict_box(page, way):
    text = json.dumps(forged() | {"padding": "x" * 500}, sort_keys=True)
    if way == "pasted":
        paste(page, text)
    else:
        spelt = {"sorted": text, "escaped": text.replace("starcert", "\\u0073tarcert"), "cut": text[:-20]}
        drop(page, {"c.json": spelt[way]})
    verdict_is(page, "Certificate not valid")
    expect(page.locator("#certify")).to_be_disabled()
    press(page, "Back to the puzzle")
    verdict_is(page, "Unique")


def test_every_dropped_file_counts(page):
    signed = (DATA / "released" / "1" / "certificates" / "unique-signed.json").read_text()
    drop(page, {"good.json": signed, "bad.json": json.dumps(forged())})
    verdict_is(page, "Certificate not valid")
    page.get_by_role("button", name="good.json").click()
    verdict_is(page, "Valid certificate")
    says(page, "#details", "has exactly one solution")
    page.fill("#stars", "3")
    verdict_is(page, "Impossible")


def test_one_row_with_a_wrong_stored_answer_fails(page):
    drop(page, {"one.csv": starcert.convert(MENDED.with_answer("..x.x......x.x.."), "csv")})
    verdict_is(page, "Fails the gate")
    says(page, "#details", "answer")


def test_a_link_survives_a_linker(page):
    show(page, SOUND, "Unique")
    press(page, "Mark")
    page.mouse.click(*point(page, 6, 6))
    before = address(page)
    link = copied_link(page)
    assert re.fullmatch(r"[A-Za-z0-9%=&]+", link.partition("#")[2])
    follow(page, as_a_linker_cuts(link))
    verdict_is(page, "Unique")
    assert address(page) == before


def test_an_old_link_works_whole_or_cut(page, server):
    follow(page, server.web + OLD_LINK)
    assert address(page)["marks"] == "dx" + "o" * 13 + "d"
    follow(page, as_a_linker_cuts(server.web + OLD_LINK))
    says(page, "#details", "some marks may be missing")
    assert (address(page)["boards"], len(stars_shown(page))) == (MENDED.boards[0], 1)


def test_a_link_that_is_cut_between_two_boards_gets_no_verdict(page):
    show(page, SOUND, "Unique")
    follow(page, copied_link(page).partition("%5F")[0])
    verdict_is(page, "Damaged link")
    page.wait_for_timeout(250)
    page.reload()
    verdict_is(page, "Damaged link")
    press(page, "Check it as it is")
    verdict_is(page, "Ambiguous")


def test_a_preview_shares_the_repaired_puzzle(page):
    show(page, SQUARES, "Ambiguous")
    page.click("#audit")
    press(page, "Preview")
    follow(page, copied_link(page))
    verdict_is(page, "Unique")
    expect(page.locator("#size")).to_have_value("4")


def test_a_typed_star_count_applies_at_once_and_the_old_sentence_goes(page):
    verdict_is(page, "Unique")
    page.route("**/ask?*", lambda held: None, times=1)
    page.locator("#stars").select_text()
    page.keyboard.type("2")
    verdict_is(page, "Checking…")
    expect(page.locator("#details")).not_to_contain_text("exactly one")


def test_a_certificate_is_not_taken_for_a_typed_record(page):
    page.select_option("#family", "model")
    page.fill("#source", json.dumps(forged()))
    says(page, "#details", "is a certificate")


def test_a_book_whose_only_fault_is_an_unreadable_row_shows_that(page):
    drop(page, {"book.csv": starcert.convert(MENDED, "csv") + "junk,4,1,AB,\n"})
    verdict_is(page, "Can't be read")


def test_an_old_link_that_may_have_been_cut_gets_a_verdict_only_on_request(page, server):
    page.goto(server.web + OLD_LINK.partition("&marks")[0])
    verdict_is(page, "Older link")
    press(page, "Check it as it is")
    verdict_is(page, "Unique")


@pytest.mark.parametrize(
    ("link", "verdict"),
    [
        (
            "#v=2&stars=1&size=4&boards=AAABAABBCCDDCCDD%5FAABBAABBCCDDCCDD&givens=dooooooooooooooo&whole=1"
            "&name=mine&marks=oxoooooooooooooo&end=1",
            "Unique",
        ),
        (
            "#v=2&takuzu=4x2&distinct=1&signs=A1%3DB1%5FB1xC1&givens=0ooooooo&whole=1&marks=o0oooooo&end=1",
            "Impossible",
        ),
    ],
)
def test_a_link_of_the_second_version_loses_nothing(page, server, link, verdict):
    follow(page, server.web + link)
    verdict_is(page, verdict)
    assert copied_link(page) == server.web + link
