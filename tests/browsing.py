"""What the workbench's tests do to a page."""

from urllib.parse import parse_qs

import pytest

import starcert

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=20_000)
MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
CELL_SIDE = 32  # in the SVG's units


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
    """A text, or a puzzle."""
    page.click("#paste")
    page.fill("#text", text if isinstance(text, str) else starcert.convert(text, "jsonl"))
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


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def says(page, place, text):
    expect(page.locator(place)).to_contain_text(text)


def show(page, puzzle, verdict):
    """Pastes a puzzle, and waits until the verdict is its own."""
    named = puzzle.with_answer(None)
    named.name = f"shown-{puzzle.digest[:8]}"
    paste(page, named)
    expect(page.locator("#name")).to_have_text(named.name)
    verdict_is(page, verdict)


def drop(page, files):
    """Drops files on the page: their texts, by their names."""
    make = """files => {
        const dropped = new DataTransfer();
        for (const [name, text] of Object.entries(files)) dropped.items.add(new File([text], name));
        return dropped;
    }"""
    page.dispatch_event("main", "drop", {"dataTransfer": page.evaluate_handle(make, files)})


def downloaded(page, button):
    """The text of the file that a button gives."""
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text()


def touch(page, *fingers):
    """Moves each finger from its first point to its second, through the browser's own touch events."""
    session = page.context.new_cdp_session(page)
    for step in range(9):
        share = step / 8
        points = [
            {"id": number, "x": x + share * (to_x - x), "y": y + share * (to_y - y)}
            for number, ((x, y), (to_x, to_y)) in enumerate(fingers)
        ]
        session.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def smallest_label(place):
    """The least height, in pixels, of the font of any text in the pictures there."""
    sizes = "texts => texts.map(it => parseFloat(getComputedStyle(it).fontSize) * it.getScreenCTM().a)"
    return min(place.locator("svg text").evaluate_all(sizes))
