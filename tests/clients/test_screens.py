"""What the commands print for people, and what they draw.

Wording is no promise, but it should change only on purpose. After such a change, run these tests
with STARCERT_UPDATE_SCREENS=1 and read the difference.
"""

import os
import textwrap
from collections import Counter
from xml.etree import ElementTree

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


def described(svg):
    """What a reader of a difference can judge: the size, the words, and how many there are of each shape."""
    parts = list(ElementTree.fromstring(svg).iter())
    shapes = Counter(part.tag.rpartition("}")[2] for part in parts)
    words = " ".join(part.text for part in parts if part.text)
    counts = ", ".join(f"{count} {tag}" for tag, count in sorted(shapes.items()))
    return "\n".join([f"view {parts[0].get('viewBox')}", counts, *textwrap.wrap(words, 110)])


def test_pictures(here):
    pictures = []
    for name in ("ambiguous", "impossible", "voids and givens", "6x6-1-1"):
        cli("audit", pinning.BOOK, "--name", name, "--out", "picture.svg")
        pictures.append(f"# {name}\n{described((here / 'picture.svg').read_text())}\n")
    assert_unchanged("pictures.txt", "\n".join(pictures))
