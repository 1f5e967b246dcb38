"""Grids of labels by their shape: a string, lines of text, rows, a flat list, or the cells of each region."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from math import isqrt
from operator import eq
from typing import Any

from ..errors import InvalidPuzzle
from ..limits import MAX_SIDE
from ..words import shown
from .cells import Place, place_in

Grid = list[list[str]]

BLANKS = frozenset(["", ".", "-", "_", "?"])
LEAST_CELLS = 16  # of a grid that is known by its shape alone
_BOX_LINE = re.compile(r"(?=.*[-=─━═]{3})[-=+|*:.' ─-╿]+")
_BARS = re.compile(r"[|!│┃║]")
_GROUP = re.compile(r"[0-9A-P.*_?xX-]{2,}")
_SPARSE_ROW = re.compile(r'(?: ?"?(?:\w{1,2}(?:\.0)?)?"?[,;\t]){3,} ?"?(?:\w{1,2}(?:\.0)?)?"?')
_CELL_VALUE = ("value", "digit", "number", "region", "regionId", "color", "colour")
_IS_GIVEN = ("given", "isGiven", "fixed", "isFixed", "locked")


def split_row(line: str) -> list[str]:
    """Spaces separate labels if there are any, else commas do, else every character is a label."""
    line = line.replace("\ufe0f", "").strip()
    words = line.split()
    spaces_follow_commas = all(len(word) > 1 and word[-1] in ",;" for word in words[:-1])
    if len(words) > 1 and not spaces_follow_commas:
        return words
    if re.search(r"[^,;][,;] *[^,;]", line) and len(line) > 2:
        return [label.strip(' "') for label in re.split("[,;]", line.rstrip(",;"))]
    return list(line)


def is_sheet_row(line: str) -> bool:
    """Whether a line is short cells with a separator between, of which any may be empty."""
    return bool(_SPARSE_ROW.fullmatch(line))


def boxes_in(line: str) -> list[list[str]]:
    """A row's labels in the groups that its bars or gaps make. Without any, there is one group."""
    has_bars = bool(_BARS.search(line))
    groups = [group.split() for group in (_BARS.split(line) if has_bars else re.split(" {2,}", line)) if group.strip()]
    words = list(chain(*groups))
    are_runs = len(words) > 1 and len(set(map(len, words))) == 1 and len(words[0]) > 1
    if are_runs and has_bars and len(words) == len(groups):  # as in 53.|.7.|...
        groups = list(map(list, words))
    elif are_runs and len(words[0]) > 2 and all(map(_GROUP.fullmatch, words)) and re.search(r"[0-9.]", line):
        groups = list(map(list, words))  # as in 530 070 000
    elif len(groups) == 1:
        groups = [split_row(_BARS.sub("", line))]
    return groups if len(set(map(len, groups))) == 1 else [list(chain(*groups))]


def grid_of_lines(lines: Sequence[str]) -> Grid:
    """The rows that some lines of text spell, without any lines, bars and gaps between boxes."""
    plain = list(map(split_row, lines))
    if all(map(is_sheet_row, lines)) and not (is_square(plain) and not any(",," in line for line in lines)):
        sheet = [[cell.strip(' "').removesuffix(".0") for cell in re.split("[,;\t]", line)] for line in lines]
        if len(set(map(len, sheet))) == 1:
            return _without_padding(sheet)
    has_bars = 2 * sum(line.count("|") + line.count("!") + line.count("│") > 0 for line in lines) > len(lines)
    if len(lines) == 1 or (is_square(plain) and len(lines) > 4 and not has_bars):
        return plain
    rows = [list(chain(*boxes_in(line))) for line in lines]
    if is_square(rows) and not any(is_box_line(line, False) and "+" in line for line in lines):
        return rows
    width = usual_width(rows)
    return [row for row, line in zip(rows, lines) if not is_box_line(line, len(row) != width)] or plain


def _without_padding(sheet: Grid) -> Grid:
    """Without its empty rows, or else its empty last column, if just those keep it from being square."""
    filled = list(filter(any, sheet))
    if len(sheet) > len(filled) == len(sheet[0]):
        return filled
    has_spare_column = len(sheet[0]) == len(sheet) + 1 and not any(row[-1] for row in sheet)
    return [row[:-1] for row in sheet] if has_spare_column else sheet


def is_box_line(line: str, is_of_another_width: bool = True) -> bool:
    """Whether a line only parts or frames boxes. Dashes alone may also be a row of empty cells."""
    return bool(_BOX_LINE.fullmatch(line)) and (is_of_another_width or bool(line.strip("- ")))


def usual_width(grid: Grid) -> int:
    """That of most rows. Of widths that are equally common, the lowest row's counts."""
    return Counter(map(len, reversed(grid))).most_common(1)[0][0]


def grid_in(value: Any, width: int = 0) -> Grid | None:
    """The grid that a value holds, or None if it has another shape. `width` says where a flat one is cut."""
    if isinstance(value, str):
        lines = [line.strip(" ") for line in value.splitlines() if line.strip()]
        if len(lines) != 1:
            return grid_of_lines(lines) if lines else None
        return folded([split_row(lines[0])], width)
    if regions := regions_in(value):
        return regions
    if not isinstance(value, list) or not value:
        return None
    rows = [_only_list_in(row) if isinstance(row, dict) else row for row in value]
    if all(isinstance(row, list) for row in rows):
        is_marked = any(isinstance(cell, dict) and cell.keys() & _IS_GIVEN for row in rows for cell in row)
        if any(isinstance(cell, list) for row in rows for cell in row):
            return None
        return [[_label(cell, is_marked) for cell in row] for row in rows]
    if any(isinstance(item, list | dict) for item in value):
        return None
    labels = list(map(_label, value))
    are_cells = len(labels) >= 4 and (max(map(len, labels)) <= 2 or len(labels) > MAX_SIDE)
    is_square_of_words = len(labels) >= LEAST_CELLS and len(set(labels)) ** 2 <= len(labels) != len(labels[0])
    return folded([labels], width) if are_cells or is_square_of_words else grid_of_lines(labels)


def _only_list_in(row: dict[str, Any]) -> Any:
    parts = [part for key, part in row.items() if not key.startswith("$")]
    return parts[0] if len(parts) == 1 else None


def _label(cell: Any, givens_are_marked: bool = False) -> str:
    if isinstance(cell, dict):
        stated = {key: part for key, part in cell.items() if key not in _IS_GIVEN and part not in (None, False, [], "")}
        if len(stated) > 1 or stated.keys() - _CELL_VALUE:
            raise InvalidPuzzle(f"a cell holds more than one label, which may be a rule: {shown(cell)}")
        is_given = not givens_are_marked or any(map(cell.get, _IS_GIVEN))
        cell = next(filter(lambda part: part is not None, map(cell.get, _CELL_VALUE)), None) if is_given else None
    if isinstance(cell, bool) or (isinstance(cell, float) and cell.is_integer()):
        cell = int(cell)
    return "" if cell is None else str(cell).replace("\ufe0f", "").strip()


def regions_in(value: Any) -> Grid | None:
    """From the cells of each region, in a list or by label. They may be counted from 0 or from 1."""
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    regions = [_cells_of(item) if isinstance(item, dict) else item for item in items]
    if not regions or not all(isinstance(region, list) and region for region in regions):
        return None
    cells = list(chain(*regions))
    side = isqrt(len(cells))
    if all(type(cell) is int for cell in cells):  # row-major indexes, unless they are the rows' labels
        if side < 3 or sorted(cells) != list(range(side * side)):
            return None
    elif all(isinstance(cell, str) for cell in cells) and len(set(cells)) <= len(regions) + 1:
        return None  # labels that happen to look like the names of cells
    elif not all(map(place_in, cells)):
        return None
    return _painted([[place_in(cell, side) or Place(0, 0) for cell in region] for region in regions])


def _cells_of(region: dict[str, Any]) -> Any:
    """Beside its cells, a region may have only a name and a colour."""
    parts = [part for key, part in region.items() if not re.match(r"\$|id$|name$|label$|colou?r$", key)]
    return parts[0] if len(parts) == 1 else None


def _painted(regions: list[list[Place]]) -> Grid:
    numbers = [number for region in regions for place in region for number in place]
    first = min(numbers)
    side = max(numbers) + 1 - first
    if first not in (0, 1) or side > MAX_SIDE:
        raise InvalidPuzzle(f"the regions' cells are counted from {first} to {max(numbers)}, which makes no grid")
    grid = [[""] * side for _ in range(side)]
    for label, region in enumerate(regions):
        for row, column in region:
            if grid[row - first][column - first]:
                raise InvalidPuzzle(f"the cell [{row}, {column}] is listed twice")
            grid[row - first][column - first] = str(label)
    return grid


def folded(grid: Grid, width: int = 0) -> Grid:
    """A grid that was written on one line, in its rows. Any other stays as it is."""
    if len(grid) != 1:
        return grid
    (labels,) = grid
    if max(map(len, labels), default=0) <= 1:
        rows = re.split("[/|]", "".join(labels)) if "" not in labels else []
        if len(rows) > 3 and len(set(map(len, rows))) == 1:
            return list(map(list, rows))
    elif 1 < len(labels) < LEAST_CELLS or all(len(label) in (len(labels), width) for label in labels):
        return list(map(list, labels))  # fewer than 16 cells make no puzzle, so those are rows
    if not width or len(labels) % width:
        width = isqrt(len(labels))
        if width * width != len(labels) or not width:
            return grid
    return [labels[start : start + width] for start in range(0, len(labels), width)]


def flat_grid_in(text: str) -> Grid | None:
    """A square grid on one line, if the text can hardly be anything else."""
    if not LEAST_CELLS <= len(text) <= 4 * MAX_SIDE**2 or len(set(text)) > isqrt(len(text)) + 4:
        return None
    grid = folded([split_row(text)])
    is_grid = len(grid) >= 4 and is_square(grid) and len(labels_in(grid)) <= len(grid) + 2
    return grid if is_grid else None


def labels_in(grid: Grid) -> set[str]:
    """The different labels of a grid."""
    return set(chain(*grid))


def as_text(grid: Grid) -> str:
    """The labels, row-major, with nothing between them."""
    return "".join(map("".join, grid))


def is_square(grid: Grid) -> bool:
    """Whether every row is as long as there are rows."""
    return all(len(row) == len(grid) for row in grid)


def alike_neighbours(grid: Grid, but: frozenset[str] = BLANKS | {"0"}) -> int:
    """How often two neighbours have the same label, as they do in regions and never in a Sudoku."""
    across = chain.from_iterable(map(pairwise, grid))
    down = chain.from_iterable(zip(*rows) for rows in pairwise(grid))
    return sum(pair[0] not in but for pair in chain(across, down) if eq(*pair))


def is_regions(grid: Grid) -> bool:
    """Whether it has a label for each row, and they lie together."""
    has_a_label_a_row = len(labels_in(grid) - {"*", "#", "@"}) == len(grid)
    return has_a_label_a_row and alike_neighbours(grid, frozenset()) >= len(grid) and alike_neighbours(grid) > 2
