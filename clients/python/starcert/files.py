"""Puzzles from files and text, and back."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from starcert_puzzles.errors import ConvertError
from starcert_puzzles.files import FilePath, path_of, replacing, write_file
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.reading import read_path, read_text
from starcert_puzzles.overwriting import require_no_loss, require_no_signature
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_service.api.options import PrintOptions, one_of

PRINTED = ("svg", "pdf")  # formats of pages, with the answers at the back


def iter_read(path: FilePath, stars: int | None = None, **settings: Any) -> Iterator[Entry]:
    """Streams the puzzles of a file in any format. A row that is no puzzle comes as an `Invalid`.

    `stars`, `givens`, `format`, `family` and `distinct_lines` each override what the file says.
    `ignore_keys` names keys, columns or notes that are no rules. `map` says which keys play which roles.
    """
    return read_path(path_of(path), ReadSettings(stars, **settings))


def read(path: FilePath, stars: int | None = None, **settings: Any) -> list[Entry]:
    """The puzzles of `iter_read`, as a list."""
    return list(iter_read(path, stars, **settings))


def parse(text: str | bytes, stars: int | None = None, **settings: Any) -> list[Entry]:
    """Like `read`, from a file's contents, a pasted grid, a URL or an SBN string."""
    return list(read_text(text, ReadSettings(stars, **settings)))


def convert(puzzles: Entry | Iterable[Entry], to: str, **printing: Any) -> str:
    """The puzzles in another format. Raises ConvertError if that would change one. `printing` is as for `write`."""
    from starcert_service.certificates.export import writers

    options = PrintOptions(**printing)
    if to == "pdf":
        raise ConvertError("a PDF is no text, so it needs a file: use `starcert.write`, or --out")
    if to == "svg":
        return str(_printed(_one_or_many(puzzles), to, options))
    one_of("the format", to, tuple(writers()))
    out = io.StringIO()
    writers()[to](_one_or_many(puzzles), out)
    return out.getvalue()


def write(path: FilePath, puzzles: Entry | Iterable[Entry], format: str | None = None, **printing: Any) -> None:
    """Writes a book, all or nothing. The format follows the file's name unless it is given.

    It refuses a file that the puzzles are still being streamed from. For pages, `printing` may have `paper`,
    `title`, `author`, `font`, `template`, `release`, `per_page`, `budget` and `expect`, as docs/printing.md says.
    """
    from starcert_puzzles.formats.writing import format_for
    from starcert_service.certificates.export import writers

    options = PrintOptions(**printing)
    path = path_of(path)
    require_no_signature(path)
    format = format or format_for(path)
    entries = _not_from(path, puzzles) if isinstance(puzzles, Iterator) else _one_or_many(puzzles)
    if format in PRINTED:
        write_file(path, _printed(entries, format, options))
        return
    one_of("the format", format, tuple(writers()))
    with replacing(path) as out:
        writers()[format](entries, out)


def _not_from(path: str, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries, unless one comes from this file."""
    files = set()
    for entry in entries:
        if entry.source and entry.source.file not in files:
            files.add(entry.source.file)
            require_no_loss([entry.source.file], [path])
        yield entry


def _printed(entries: Iterable[Entry], format: str, options: PrintOptions) -> str | bytes:
    from starcert_service.render.printing.book import book_of
    from starcert_service.render.printing.typesetting import typeset

    return typeset(book_of(entries, options), format, options)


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
