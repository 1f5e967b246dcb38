"""Star Battle and Queens from a picture. The colours and the borders are two witnesses, who must not disagree."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import PictureReading
from starcert_puzzles.formats.picture import WHAT_IS_READ, in_rows
from starcert_puzzles.grid import cell_name
from starcert_puzzles.pictures.arrays import Flags, Floats, colour_distance, lightness
from starcert_puzzles.pictures.grid import PicturedGrid
from starcert_puzzles.pictures.marks import kinds_of_mark, lopsided_marks, marked_cells
from starcert_puzzles.pictures.regions import Division, by_borders, by_colours, in_pieces
from starcert_puzzles.source import Doubt
from starcert_puzzles.words import counted, in_words

from .rules import LABELS

_MOST_KINDS_OF_MARK = 4  # a star, a cross and a dot, with one to spare; more are numbers or letters
_ODD_COLOUR = 20.0  # levels out of 255 from the rest of the region
_BLOCKED = 100.0  # a cell this much darker than the rest of its region may be no cell at all
_UNSURE = "the regions in this picture can't be read for sure"


class _Board(NamedTuple):
    division: Division
    by_colours: bool
    by_borders: bool


def read(grids: Sequence[PicturedGrid], context: Context) -> PictureReading:
    """One puzzle, with a board for each grid. Raises InvalidPuzzle unless every board is plain."""
    boards = []
    doubts = []
    for number, grid in enumerate(grids):
        try:
            board = _read_board(grid)
            if not context.settings.family:
                _refuse_other_games(grid, board.division)
        except InvalidPuzzle as error:
            where = f"board {number + 1} of {len(grids)}: " if len(grids) > 1 else ""
            raise InvalidPuzzle(f"{where}{error}", error.field) from None
        boards.append(board)
        doubts += [Doubt(number, cells, cause) for cells, cause in _doubts(grid, board) if cells]
    assumed = [f"the picture's {len(grids)} boards were taken for one multiverse puzzle"] * (len(grids) > 1)
    if marked := {cell for grid in grids for cell in marked_cells(grid)}:
        assumed.append(
            f"what is drawn in {counted(len(marked), 'cell')} was taken for a player's marks, not for givens"
        )
    labelled = ["".join(LABELS[region] for region in board.division.regions) for board in boards]
    written = in_words(in_rows(board, grids[0].width) for board in labelled)
    values = {f"board_{number}": board for number, board in enumerate(labelled, 1)}
    return PictureReading(values, f"by its {_witnesses(boards)} as {written}", doubts, assumed)


def _witnesses(boards: Sequence[_Board]) -> str:
    if not any(board.by_colours for board in boards):
        return "borders"
    return "colours and borders" if any(board.by_borders for board in boards) else "colours"


def _read_board(grid: PicturedGrid) -> _Board:
    side = grid.width
    bordered = by_borders(grid)
    colours = by_colours(grid)
    pieces = colours and in_pieces(colours, grid)
    coloured = _regions_among(colours, pieces, side) if colours and pieces else None

    if bordered and bordered.count_of_regions == side:
        if coloured and coloured != bordered:
            raise InvalidPuzzle(f"{_UNSURE}: its colours and its thick borders disagree")
        _refuse_blocked_cells(grid, bordered)
        return _Board(bordered, by_colours=bool(coloured), by_borders=True)
    if coloured:
        if (bordered and bordered != pieces) or _heavy_lines_inside(grid, coloured).any():
            raise InvalidPuzzle(f"{_UNSURE}: its colours and its thick borders disagree")
        return _Board(coloured, by_colours=True, by_borders=False)
    if found := bordered or (colours if colours and colours.count_of_regions > side / 2 else None):
        raise InvalidPuzzle(
            f"the {side}x{side} grid in this picture has {counted(found.count_of_regions, 'region')}, and a board "
            f"of that size has {side}; it may be cut off, or another game. {WHAT_IS_READ}"
        )
    raise InvalidPuzzle(f"{_UNSURE}: neither its colours nor its thick borders are plain enough; try a sharper picture")


def _regions_among(colours: Division, pieces: Division, side: int) -> Division | None:
    """A region for each colour, or else for each patch, since regions that don't touch may share a colour."""
    if colours.count_of_regions == side:
        return colours
    has_many_colours = colours.count_of_regions > side / 2  # or they may be another game's filled cells
    return pieces if pieces.count_of_regions == side and has_many_colours else None


def _heavy_lines_inside(grid: PicturedGrid, division: Division) -> Flags:
    """Lines inside regions that have far more ink than the others there, as a border between like colours has."""
    inside = ~division.separates(grid)
    usual = np.median(grid.ink[inside])
    on_light_paper = lightness(grid.colours)[np.array(grid.edges)].min(axis=1) > 60  # or ink can't be measured
    heavy: Flags = inside & on_light_paper & (grid.ink > 2.2 * usual + 0.5)
    return heavy


def _region_colours(grid: PicturedGrid, division: Division) -> Floats:
    """For each cell, the usual colour of its region."""
    regions = np.array(division.regions)
    usual = [np.median(grid.colours[regions == region], axis=0) for region in range(division.count_of_regions)]
    colours: Floats = np.array(usual)[regions]
    return colours


def _refuse_blocked_cells(grid: PicturedGrid, division: Division) -> None:
    darker_by = lightness(_region_colours(grid, division)) - lightness(grid.colours)
    if darker_by.max() > _BLOCKED:
        name = cell_name(int(darker_by.argmax()), grid.width)
        raise InvalidPuzzle(f"{_UNSURE}: {name} is filled in, and may be blocked or covered")


def _refuse_other_games(grid: PicturedGrid, division: Division) -> None:
    advice = f"{WHAT_IS_READ}; if this is one, give --family star-battle"
    if set(Counter(division.regions).values()) == {grid.width}:
        raise InvalidPuzzle(f"every region in this picture has {grid.width} cells, as in a Sudoku. {advice}", "family")
    if kinds_of_mark(grid) > _MOST_KINDS_OF_MARK or lopsided_marks(grid) > 1:  # one may be the pointer
        raise InvalidPuzzle(f"the cells in this picture seem to hold numbers or letters. {advice}", "family")


def _doubts(grid: PicturedGrid, board: _Board) -> Iterator[tuple[list[int], str]]:
    """What only one witness speaks for, and not loudly."""
    division = board.division
    borders = division.separates(grid)
    edges = np.array(grid.edges)
    if not board.by_colours:
        is_odd = colour_distance(grid.colours, _region_colours(grid, division)) > _ODD_COLOUR
        yield np.flatnonzero(is_odd).tolist(), "the colour is not that of the rest of the region"
        thin, thick = np.median(grid.ink[~borders]), np.median(grid.ink[borders])
        is_middling = np.abs((grid.ink - thin) / (thick - thin) - 0.5) < 0.15
        yield np.unique(edges[is_middling]).tolist(), "a line between them is neither plainly thick nor plainly thin"
    if not board.by_borders:
        is_faint = borders & (colour_distance(*grid.colours[edges.T]) < _ODD_COLOUR)
        yield np.unique(edges[is_faint]).tolist(), "two regions there are of nearly the same colour"
        yield _stray_cells(division, in_pieces(division, grid)), "they lie apart from the other cells of their colour"


def _stray_cells(division: Division, pieces: Division) -> list[int]:
    """The cells outside their region's largest piece."""
    largest: dict[int, int] = {}
    for (region, piece), _ in Counter(zip(division.regions, pieces.regions)).most_common():
        largest.setdefault(region, piece)
    return [cell for cell, region in enumerate(division.regions) if pieces.regions[cell] != largest[region]]
