"""Hands a book to Typst. All of it goes in as JSON, so that no user's text is ever markup."""

import json
import shutil
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

import typst

from starcert_puzzles.errors import ConvertError
from starcert_puzzles.words import shown

from ...api.options import PrintOptions

_USUAL_FONT = "Libertinus Serif"  # it comes with Typst


def typeset(book: dict[str, Any], format: str, options: PrintOptions) -> bytes | str:
    """A PDF, or one SVG with the pages below each other. The same book gives the same bytes."""
    with tempfile.TemporaryDirectory() as folder:
        fonts, family = _fonts(options.font, folder)
        data = json.dumps(book | {"fonts": [family, _USUAL_FONT]}, ensure_ascii=False)
        _require_letters(data, fonts)
        template = Path(options.template or str(files(__package__) / "book.typ"))
        if not template.is_file():
            raise ConvertError(f"there is no template {template}")
        try:
            made: Any = typst.compile(
                template, font_paths=fonts, sys_inputs={"book": data}, format=format, timestamp=0, pdf_tags=False
            )  # type: ignore[call-overload]
        except typst.TypstError as error:
            raise ConvertError(f"{template.name} can't be set: {error}") from None
    return made if format == "pdf" else _stacked(made if isinstance(made, list) else [made], book["paper"])


def _fonts(font: str, folder: str) -> tuple[typst.Fonts, str]:
    """All that may be used, and the family to try first. `font` is a file, or the name of an installed one."""
    if font and Path(font).is_file():
        shutil.copy(font, folder)
        families = typst.Fonts(False, False, [folder]).families()
    else:
        families = [it for it in typst.Fonts().families() if it.casefold() == (font or _USUAL_FONT).casefold()]
    if not families:
        raise ConvertError(f"{shown(font)} is neither a font file nor the name of an installed font")
    return typst.Fonts(font_paths=[folder]), families[0]


def _require_letters(text: str, fonts: typst.Fonts) -> None:
    """One that no font has would be an empty box. Typst objects to that only in PDF/A, so they are tried in one."""
    if unusual := " ".join(sorted(letter for letter in set(text) if not letter.isascii())):
        try:
            typst.compile(
                b"#sys.inputs.text", font_paths=fonts, sys_inputs={"text": unusual}, pdf_standards="a-2b", timestamp=0
            )
        except typst.TypstError as error:
            lacking = next((letter for letter in unusual.split() if letter in str(error)), str(error))
            raise ConvertError(f"no font has {lacking!r}; install one that does, or give it with --font") from None


def _stacked(pages: list[bytes], paper: dict[str, float]) -> str:
    width, height = paper["width"], paper["height"]
    groups = []
    for at, page in enumerate(pages):
        contents = page.decode().partition(">")[2].rpartition("</svg>")[0]
        groups.append(f'<g class="page" transform="translate(0 {at * height:.2f})">{contents}</g>\n')
    height *= len(pages)
    size = f'width="{width:.2f}pt" height="{height:.2f}pt" viewBox="0 0 {width:.2f} {height:.2f}"'
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"<svg {spaces} {size}>\n{''.join(groups)}</svg>\n"
