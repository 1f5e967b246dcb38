"""The workbench's main flows, in Firefox. Its arguments are the paths of geckodriver and of Firefox."""

import os
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait
from servers import Server
from support import DEMO, MENDED, cli

import starcert
from starcert_service.families import FAMILIES

_TO_SCREEN = """const [x, y] = arguments;
return new DOMPoint(x, y).matrixTransform(document.querySelector("#grids svg").getScreenCTM()).toJSON()"""


class Page:
    def __init__(self, driver, downloads):
        self.driver, self.downloads = driver, downloads
        self.until = WebDriverWait(driver, 30, 0.05, [StaleElementReferenceException]).until

    def find(self, selector):
        return self.until(lambda driver: driver.find_element("css selector", selector))

    def says(self, selector, *texts):
        self.until(lambda _: any(it in self.find(selector).text for it in texts), f"{selector} never says {texts}")

    def press(self, name):
        def enabled(driver):
            return [it for it in driver.find_elements("xpath", f"//button[.='{name}']") if it.is_enabled()]

        self.until(enabled)[0].click()

    def choose(self, selector, value):
        options = Select(self.find(selector)).options
        next(it for it in options if it.get_property("value") == value).click()

    def drag(self, *cells):
        actions = webdriver.ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        for at, (column, row) in enumerate(cells):
            point = self.driver.execute_script(_TO_SCREEN, 32 * column + 16, 32 * row + 16)
            pointer.move_to_location(int(point["x"]), int(point["y"]))
            if at == 0:
                pointer.pointer_down()
        pointer.pointer_up()
        actions.perform()

    def type(self, keys):
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def download(self, button, name):
        self.press(button)
        path = self.downloads / name
        self.until(lambda _: path.exists() and path.stat().st_size and not any(self.downloads.glob("*.part")))
        return path


def paint_repair_and_certify(page):
    page.says("#verdict", "Unique")
    page.choose("#boards", "1")
    page.choose("#size", "4")
    page.press("Clear")
    for label, x, y in (("A", 0, 0), ("B", 2, 0), ("C", 0, 2), ("D", 2, 2)):
        page.press(label)
        page.drag((x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1))
    page.says("#verdict", "Ambiguous")
    page.press("Explain and repair")
    page.press("Apply")
    page.says("#verdict", "Unique")
    page.press("Next step")
    page.says("#notes h3", "·")
    certificate = page.download("Download certificate", "certificate.json")
    assert starcert.verify(certificate.read_bytes()).passed
    page.find("#file").send_keys(str(certificate))
    page.says("#verdict", "Valid certificate")


def paste_and_follow_the_link(page):
    page.press("Paste")
    page.find("#text").send_keys(starcert.convert(MENDED, "jsonl").strip())
    page.press("Load")
    page.says("#verdict", "Unique")
    page.until(lambda driver: MENDED.boards[0] in driver.current_url)
    page.driver.refresh()
    page.says("#verdict", "Unique")


def mend_a_book(page):
    page.find("#file").send_keys(str(DEMO))
    page.says(".summary", "2 broken")
    for left in ("1 broken", "0 broken"):
        page.find("ol.rows .broken").click()
        page.says("#verdict", "Ambiguous", "Impossible")
        page.press("Explain and repair")
        page.press("Apply")
        page.says(".summary", left)
    assert cli("book", str(page.download("Download mended", f"{DEMO.stem}-mended.csv"))).status == 0


def type_and_generate(page):
    for family in FAMILIES:
        page.choose("#family", family)
        page.says("#verdict", "Unique", "Ambiguous", "Impossible", "Keep")
    page.choose("#family", "sudoku")
    page.until(lambda driver: len(driver.find_elements("css selector", "#grids .coordinate")) == 18)
    page.drag((0, 0))
    page.type("53..5")
    page.says("#verdict", "Impossible")
    page.press("Generate")
    page.says("#details", "It is new")


with tempfile.TemporaryDirectory() as folder, Server("--web", "0") as server:
    options = webdriver.FirefoxOptions()
    options.binary_location = sys.argv[2]
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", folder)
    options.set_preference("browser.download.alwaysOpenPanel", False)
    os.environ["MOZ_DISABLE_NONLOCAL_CONNECTIONS"] = "1"  # so that Firefox fetches no updates or lists
    with webdriver.Firefox(options, webdriver.FirefoxService(sys.argv[1])) as driver:
        driver.set_window_size(1280, 1100)
        driver.get(server.web)
        for flow in (paint_repair_and_certify, paste_and_follow_the_link, mend_a_book, type_and_generate):
            flow(Page(driver, Path(folder)))
