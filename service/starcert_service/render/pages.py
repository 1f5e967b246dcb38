"""Self-contained HTML pages, for books and audits. Nothing in them is loaded or run."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from starcert_puzzles.drawing import svg
from starcert_puzzles.drawing.scene import Scene
from starcert_puzzles.words import printable

from .. import VERSION
from .audit_text import Passage

FORMAT_VERSION = 1
STYLE = files(__package__).joinpath("pages.css").read_text()


def text(value: object) -> str:
    """The value as text that is safe to put in HTML."""
    return escape(printable(str(value)))


def passages(told: Iterable[Passage]) -> str:
    """Each passage's sentences as paragraphs, followed by its pictures."""
    return "".join(_passage(passage) for passage in told)


def _passage(passage: Passage) -> str:
    paragraphs = "".join(f"<p>{text(sentence)}</p>" for sentence in passage.sentences)
    return f'<div class="passage">{paragraphs}{"".join(map(_figure, passage.scenes))}</div>'


def _figure(scenes: list[Scene]) -> str:
    """Each scene is a picture of its own, so that a narrow screen wraps them and need not shrink them."""
    pictures = "".join(svg.draw([[scene]], "The puzzle") for scene in scenes)
    return f"<figure>{pictures}</figure>"


def card(title: str, place: object, body: str, kind: str = "") -> str:
    """A box about one puzzle. `body` must be HTML already, and `kind` is a CSS class."""
    heading = f"<h3>{text(title)} <small>{text(place)}</small></h3>"
    return f'<article class="{kind}">{heading}{body}</article>'


def page(title: str, body: str) -> str:
    """A whole document. `body` must be HTML already."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f'<meta name="starcert-format-version" content="{FORMAT_VERSION}">'
        f"<title>{text(title)}</title><style>{STYLE}</style></head>"
        f"<body><main>{body}<footer>starcert {VERSION}</footer></main></body></html>\n"
    )
