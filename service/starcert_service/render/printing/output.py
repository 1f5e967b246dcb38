"""Pages as SVG, or through ReportLab as PDF."""

import io
from functools import cache
from html import escape
from typing import TYPE_CHECKING

from starcert_puzzles.errors import ConvertError

from .pages import HEIGHT, WIDTH, Page
from .shapes import Disc, Fill, Point, Shape, Stroke, Words

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

# These come with ReportLab. Unlike Helvetica they are embedded in the file, as print shops ask.
_PLAIN, _BOLD = "Vera", "VeraBd"


def _colour(grey: float) -> str:
    return "#" + f"{round(255 * grey):02x}" * 3


def _points(points: list[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _as_svg(shape: Shape) -> str:
    colour = _colour(shape.grey)
    match shape:
        case Stroke(points, width):
            return f'<polyline points="{_points(points)}" fill="none" stroke="{colour}" stroke-width="{width:.2f}"/>'
        case Fill(points):
            return f'<polygon points="{_points(points)}" fill="{colour}"/>'
        case Disc((x, y), radius, _, outline):
            edge = f'stroke="#000" stroke-width="{outline:.2f}"'
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" fill="{colour}" {edge}/>'
        case Words((x, y), text, size, is_centred, is_bold):
            style = ' text-anchor="middle"' * is_centred + ' font-weight="bold"' * is_bold
            return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:.1f}" fill="{colour}"{style}>{escape(text)}</text>'
    raise TypeError(shape)


def svg(pages: list[Page]) -> str:
    """One picture, with the pages below each other."""
    sheet = f'<rect width="{WIDTH:g}" height="{HEIGHT:g}" fill="#fff"/>'
    groups = [
        f'<g class="page" transform="translate(0 {at * HEIGHT:g})">{sheet}{"".join(map(_as_svg, page))}</g>\n'
        for at, page in enumerate(pages)
    ]
    size = f'width="{WIDTH:g}pt" height="{len(pages) * HEIGHT:.0f}pt" viewBox="0 0 {WIDTH:g} {len(pages) * HEIGHT:.0f}"'
    style = 'font-family="Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}>\n{"".join(groups)}</svg>\n'


def _draw(canvas: "Canvas", shape: Shape) -> None:
    """In a PDF, y runs upward."""
    canvas.setFillGray(shape.grey)
    if isinstance(shape, Words):
        _require_letters(shape.text)
        canvas.setFont(_BOLD if shape.is_bold else _PLAIN, shape.size)
        write = canvas.drawCentredString if shape.is_centred else canvas.drawString
        write(shape.at[0], HEIGHT - shape.at[1], shape.text)
    elif isinstance(shape, Disc):
        canvas.setStrokeGray(0)
        canvas.setLineWidth(shape.outline)
        canvas.circle(shape.middle[0], HEIGHT - shape.middle[1], shape.radius, stroke=int(shape.outline > 0), fill=1)
    else:
        path = canvas.beginPath()
        for at, (x, y) in enumerate(shape.points):
            (path.lineTo if at else path.moveTo)(x, HEIGHT - y)
        if isinstance(shape, Stroke):
            canvas.setStrokeGray(shape.grey)
            canvas.setLineWidth(shape.width)
        canvas.drawPath(path, stroke=int(isinstance(shape, Stroke)), fill=int(isinstance(shape, Fill)))


@cache
def _load_fonts() -> frozenset[str]:
    """Makes the fonts known to ReportLab, and gives the characters that both have."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    plain, bold = (TTFont(name, f"{name}.ttf") for name in (_PLAIN, _BOLD))
    registerFont(plain)
    registerFont(bold)
    return frozenset(map(chr, plain.face.charToGlyph.keys() & bold.face.charToGlyph.keys()))


def _require_letters(text: str) -> None:
    """One that the font lacks would be printed as an empty box."""
    if lacking := set(text) - _load_fonts():
        raise ConvertError(f"the PDF's font has no {min(lacking)!r}, in {text[:40]!r}; SVG can show it")


def pdf(pages: list[Page]) -> bytes:
    """The same bytes for the same pages."""
    from reportlab.pdfgen.canvas import Canvas

    _load_fonts()
    out = io.BytesIO()
    # ReportLab's type stubs take the font's name for a number.
    canvas = Canvas(out, pagesize=(WIDTH, HEIGHT), invariant=1, initialFontName=_PLAIN)  # type: ignore[arg-type]
    canvas.setTitle("Puzzles")
    for page in pages:
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for shape in page:
            _draw(canvas, shape)
        canvas.showPage()
    canvas.save()
    return out.getvalue()
