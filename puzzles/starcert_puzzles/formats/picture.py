"""Screenshots and scans: picks the boards out of a picture, and hands them to a family."""

from __future__ import annotations

from collections.abc import Sequence
from typing import IO, TYPE_CHECKING

from ..errors import InvalidPuzzle, ReadError
from ..grid import rows_of
from ..limits import MAX_PICTURE, MAX_SIDE
from ..puzzle import Entry, Invalid, Puzzle
from ..source import Caution, Picture
from ..words import in_words
from .context import Context, Record
from .family import PictureReading, all_formats, family_called
from .interpreting import entry_of

if TYPE_CHECKING:
    from ..pictures.grid import PicturedGrid

NO_BOARD = "no board was found in this picture"
WHAT_IS_READ = "starcert reads pictures of Star Battle, Queens and Tango"
_SIGNATURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a")
_LEAST_CELL = 14  # pixels; in a smaller cell, a thin line and a thick one blur into the same
_COMPARABLE = 0.5  # a grid of at least this share of the largest one's side is part of the puzzle
_SAME_PITCH = 0.1  # and so is a smaller one with cells of its size, which is what is left of a board


def recognises(start: bytes) -> bool:
    """Whether a file that begins so is a PNG, a JPEG or a GIF."""
    return start.startswith(_SIGNATURES)


def read(start: bytes, rest: IO[bytes], context: Context) -> Entry:
    """The one puzzle in a picture, or the reason for refusing it."""
    if context.settings.format:
        raise ReadError(f"this is a picture, but --format says {context.settings.format}")
    data = start + rest.read(MAX_PICTURE)
    if len(data) > MAX_PICTURE:
        raise ReadError(f"it is larger than the limit of {MAX_PICTURE // 2**20} MiB for a picture")

    from ..pictures.finding import find_grids
    from ..pictures.loading import load

    image = load(data)
    grids = find_grids(image)
    try:
        family, reading = _read_grids(grids, context)
    except InvalidPuzzle as error:
        entry: Entry = context.refuse(1, str(error), field=error.field)
    else:
        entry = entry_of(Record({"family": family} | reading.values, 1), context)
    assert entry.source
    if isinstance(entry, Invalid):
        cause = entry.error.replace(str(entry.source), context.file, 1)  # a picture has no lines
        return entry._replace(error=cause, source=entry.source._replace(line=0))
    boards = _boards_among(grids)
    picture = Picture(boards[0].tilt, [board.box(image.width) for board in boards], reading.doubts)
    notes = [*_notes(reading, entry, boards), *entry.source.notes]
    entry.source = entry.source.with_notes(notes, picture, states_every_rule=True)
    return entry


def _read_grids(grids: Sequence[PicturedGrid], context: Context) -> tuple[str, PictureReading]:
    if not grids:
        raise InvalidPuzzle(f"{NO_BOARD}. {WHAT_IS_READ}")
    boards = _boards_among(grids)
    for board in boards:
        _require_whole(board)
    if len({board.width for board in boards}) > 1:
        sizes = in_words(f"{board.width}x{board.height}" for board in boards)
        raise InvalidPuzzle(f"this picture has grids of {sizes}, which are no one puzzle; crop it to one")
    smaller = [grid for grid in grids if grid not in boards and grid.pitch >= _LEAST_CELL]
    if not all(any(map(grid.is_thumbnail_of, boards)) for grid in smaller) or boards[0].has_unread_neighbour:
        raise InvalidPuzzle("a part of this picture looks like a board that can't be read with the rest; crop it")
    asked = context.settings.family and family_called(context.settings.family)
    for formats in all_formats():
        if formats.pictures and (formats.family == asked if asked else formats.pictures.claims(boards[0])):
            return formats.family, formats.pictures.read(boards, context)
    raise InvalidPuzzle(f"a picture can't be read as {asked}. {WHAT_IS_READ}", "family")


def _boards_among(grids: Sequence[PicturedGrid]) -> list[PicturedGrid]:
    """Without the thumbnails and the examples that a game shows beside its board."""
    largest = max(grids, key=lambda grid: grid.side)
    return [
        grid
        for grid in grids
        if grid.side >= _COMPARABLE * largest.side or abs(grid.pitch / largest.pitch - 1) < _SAME_PITCH
    ]


def _require_whole(grid: PicturedGrid) -> None:
    if grid.pitch < _LEAST_CELL:
        raise InvalidPuzzle(
            f"the cells in this picture are {grid.pitch:.0f} pixels wide, which is too small to be sure of; "
            f"they need {_LEAST_CELL}"
        )
    found = f"the grid in this picture has {grid.width} columns and {grid.height} rows"
    if grid.runs_on:
        raise InvalidPuzzle(f"{found}, but its lines go on beyond them, so a board seems to be cut off or covered")
    if grid.width != grid.height:
        raise InvalidPuzzle(f"{found}, and only square boards are read; it may be cut off")
    if grid.width > MAX_SIDE:
        raise InvalidPuzzle(f"{found}; the limit is {MAX_SIDE}")
    if grid.lacks_a_corner:
        raise InvalidPuzzle(f"{found}, but a frame on only two sides, so it seems to be cut off")


def _notes(reading: PictureReading, puzzle: Puzzle, boards: Sequence[PicturedGrid]) -> list[Caution]:
    """The first holds the whole reading, so that it shows wherever warnings do."""
    notes = [f"the picture was read {reading.how}; compare the two before you trust the verdict"]
    for doubt in reading.doubts:
        board = f" of board {doubt.board + 1}" if len(boards) > 1 else ""
        notes.append(f"look again at {in_words(puzzle.cell_names(doubt.cells))}{board}: {doubt.cause}")
    if any(board.is_cropped_closely for board in boards):
        notes.append("the board reaches the picture's edge, and was assumed to be whole")
    return [Caution("assumed", note) for note in (*notes, *reading.assumed)]


def in_rows(cells: str, width: int) -> str:
    """A row-major grid on one line, with a slash between its rows."""
    return "/".join(rows_of(cells, width))
