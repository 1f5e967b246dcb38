"""Puzzles from files and text, and back."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from starcert_puzzles.errors import ConvertError
from starcert_puzzles.files import FilePath, path_of, replacing, write_file
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_path, read_text
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.api.options import one_of, within

PRINTED = ("svg", "pdf")  # formats of pages, with the answers at the back


def iter_read(path: FilePath, stars: int | None = None, **settings: Any) -> Iterator[Entry]:
    """Streams the puzzles of a file in any format. A row that is no puzzle comes as an `Invalid`.

    `stars`, `givens`, `format`, `family` and `distinct_lines` each override what the file says.
    `ignore_keys` names keys or columns that look like rules, but are none.
    """
    return read_path(path_of(path), ReadSettings(stars, **settings))


def read(path: FilePath, stars: int | None = None, **settings: Any) -> list[Entry]:
    """The puzzles of `iter_read`, as a list."""
    return list(iter_read(path, stars, **settings))


def parse(text: str | bytes, stars: int | None = None, **settings: Any) -> list[Entry]:
    """Like `read`, from a file's contents, a pasted grid, a URL or an SBN string."""
    return list(read_text(text, ReadSettings(stars, **settings)))


def convert(puzzles: Entry | Iterable[Entry], to: str, *, per_page: int | None = None) -> str:
    """The puzzles in another format. Raises ConvertError if that would change one."""
    from starcert_service.certificates.export import writers

    if to == "pdf":
        raise ConvertError("a PDF is no text, so it needs a file: use `starcert.write`, or --out")
    if to == "svg":
        return str(_printed(puzzles, to, per_page))
    one_of("the format", to, tuple(writers()))
    out = io.StringIO()
    writers()[to](_one_or_many(puzzles), out)
    return out.getvalue()


def write(
    path: FilePath, puzzles: Entry | Iterable[Entry], format: str | None = None, *, per_page: int | None = None
) -> None:
    """Writes a book, all or nothing. The format follows the file's name unless it is given."""
    from starcert_puzzles.formats.writing import format_for
    from starcert_service.certificates.export import writers

    path = path_of(path)
    format = format or format_for(path)
    if format in PRINTED:
        write_file(path, _printed(puzzles, format, per_page))
        return
    one_of("the format", format, tuple(writers()))
    with replacing(path) as out:
        writers()[format](_one_or_many(puzzles), out)


def _printed(puzzles: Entry | Iterable[Entry], format: str, per_page: int | None) -> str | bytes:
    from starcert_service.render.printing import output
    from starcert_service.render.printing.pages import pages

    if per_page is not None:
        within("per_page", per_page, 1, 20)
    return (output.pdf if format == "pdf" else output.svg)(pages(_one_or_many(puzzles), per_page))


def _one_or_many(puzzles: Entry | Iterable[Entry]) -> Iterable[Entry]:
    return [puzzles] if isinstance(puzzles, Entry) else puzzles


def draw(puzzle: Puzzle, marks: Any = "", *, svg: bool = False, colour: bool = False) -> str:
    """A picture of the puzzle, with a solution or a player's marks, as text or as SVG."""
    from starcert_puzzles.drawing import svg as vector
    from starcert_puzzles.drawing import terminal

    text = puzzle.parse_assignment(marks, "marks", partial=True) if marks else ""
    scenes = puzzle.solution_scenes(text) if puzzle.is_whole(text) else puzzle.scenes(text)
    if svg:
        return vector.draw([scenes], puzzle.describe())
    return terminal.draw(scenes, colour)
