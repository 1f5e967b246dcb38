"""What the commands print for people, and what they draw.

Wording is no promise, but it should change only on purpose. After such a change, run these tests
with STARCERT_UPDATE_SCREENS=1 and read the difference.
"""

import os

import pinning
from support import DATA, cli

SCREENS = DATA / "screens"


def assert_unchanged(name, text):
    if os.environ.get("STARCERT_UPDATE_SCREENS"):
        (SCREENS / name).write_text(text)
    assert text == (SCREENS / name).read_text()


def test_the_commands(monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    screens = [f"$ starcert {line}\n{ran.out}" for line, ran in pinning.command_outputs().items()]
    assert_unchanged("commands.txt", "\n".join(screens))


def test_colours(monkeypatch):
    monkeypatch.setenv("COLUMNS", "110")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    screens = [cli("hint", pinning.BOOK, "--name", name).out for name in ("voids and givens", "6x6-1-1")]
    assert_unchanged("colours.txt", "".join(screens))


def test_pictures(here):
    pictures = []
    for name in ("ambiguous", "impossible", "voids and givens", "6x6-1-1"):
        cli("audit", pinning.BOOK, "--name", name, "--out", "picture.svg")
        pictures.append((here / "picture.svg").read_text() + "\n")
    assert_unchanged("pictures.txt", "".join(pictures))
