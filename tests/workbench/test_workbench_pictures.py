"""A screenshot on the workbench: beside its board, with what is doubtful marked on both."""

import io
from dataclasses import replace

import painted_boards as paint
from browsing import expect, point, press, says, verdict_is
from PIL import Image
from screenshots import encoded

BOARD = "AAABAABBCCDDCCDD"
STYLE = paint.STYLES["queens"]


def give(page, picture, event="drop"):
    """Drops a picture on the page, or pastes it."""
    page.evaluate(
        """([bytes, type]) => {
            const files = new DataTransfer();
            files.items.add(new File([new Uint8Array(bytes)], "shot.png", { type: "image/png" }));
            const carried = { bubbles: true, dataTransfer: files, clipboardData: files };
            const Kind = type === "drop" ? DragEvent : ClipboardEvent;
            document.querySelector("main").dispatchEvent(new Kind(type, carried));
        }""",
        [list(encoded(picture)), event],
    )


def test_a_dropped_picture_lies_beside_its_board_while_that_is_corrected(page):
    picture = paint.on_a_screen(paint.regions(BOARD, replace(STYLE, cell=80), fills={5: "#b0a8a0"}))
    give(page, picture.rotate(3, Image.Resampling.BICUBIC, fillcolor="white"))
    says(page, "#details", "Look again at B2")
    expect(page.locator("#grids .doubtful")).to_have_count(1)
    expect(page.locator("#screenshot .doubtful")).to_have_count(1)

    marked = Image.open(io.BytesIO(page.locator("#screenshot .doubtful").screenshot())).convert("RGB")
    assert marked.getpixel((marked.width // 2, marked.height // 2)) == (0xB0, 0xA8, 0xA0)

    page.locator("#tools button").nth(1).click()
    page.mouse.click(*point(page, 2, 0))
    verdict_is(page, "Ambiguous")
    expect(page.locator("#screenshot image")).to_have_count(1)
    press(page, "Close the picture")
    expect(page.locator("#screenshot")).to_be_hidden()
    expect(page.locator("#grids .doubtful")).to_have_count(0)


def test_a_pasted_picture_is_read(page):
    give(page, paint.regions(BOARD, STYLE), "paste")
    says(page, "#details", "as AAAB/AABB/CCDD/CCDD")
    expect(page.locator("#screenshot image")).to_have_count(1)


def test_a_refused_picture_says_why_and_can_be_copied_by_hand(page):
    give(page, paint.zip_board())
    says(page, "#details", "holds no sun or moon")
    press(page, "Copy it by hand")
    verdict_is(page, "Keep painting")
    expect(page.locator("#screenshot img")).to_have_js_property("naturalWidth", paint.zip_board().width)
