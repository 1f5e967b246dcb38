"""Packing: pieces are laid against each other until they make a blob, which becomes the page."""

from math import isqrt
from random import Random

from starcert_puzzles.families.packing.puzzle import BOOKED, OPEN, Packing
from starcert_puzzles.families.packing.shapes import Shape, as_rows, orientations, shape_of
from starcert_puzzles.limits import MAX_SIDE
from starcert_service.api.options import GenerateOptions
from starcert_service.generate.generator import Failed, Generator

Place = tuple[int, int]

_USUAL_SHAPES = "xxx xx/x. xxxx xxx/x.. xxx/.x. xx./.xx xx/xx xxx/xx. x.x/xxx xxxx/x... xxx/x../x.. xxx/.x./.x.".split()  # noqa: SIM905
_TRIES = 25  # places for each piece, of which the snuggest is taken


def _shapes(options: GenerateOptions) -> list[Shape]:
    rows = [shape.split("/") for shape in options.shapes or _USUAL_SHAPES]
    return [next(iter(Packing(OPEN, [shape]).kinds)) for shape in rows]


def _beside(place: Place) -> list[Place]:
    row, column = place
    return [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]


def _snug_place(shape: Shape, blob: set[Place], side: int, chance: Random) -> list[Place]:
    """Against the blob, with as many sides touching as a few tries find. The first piece goes in the middle."""
    edge = sorted({near for place in blob for near in _beside(place)} - blob) or [(side // 2, side // 2)]
    fitting: list[list[Place]] = []
    for _ in range(20 * _TRIES):
        way = chance.choice(orientations(shape, True, True))
        (row, column), (own_row, own_column) = chance.choice(edge), chance.choice(way)
        places = [(r + row - own_row, c + column - own_column) for r, c in way]
        if blob.isdisjoint(places) and all(0 <= r < side and 0 <= c < side for r, c in places):
            fitting.append(places)
        if len(fitting) == _TRIES:
            break
    if not fitting:
        raise Failed("a piece found no room")
    return max(fitting, key=lambda places: sum(near in blob for place in places for near in _beside(place)))


def _make(options: GenerateOptions, chance: Random) -> Packing:
    """Pieces are different as long as there are enough shapes, since that makes a second solution less likely."""
    kinds = _shapes(options)
    shapes = chance.sample(kinds * -(-options.size // len(kinds)), options.size)
    side = min(MAX_SIDE, max(isqrt(sum(map(len, shapes))) + 4, *(max(map(max, shape)) + 3 for shape in shapes)))
    blob: set[Place] = set()
    pieces = []
    for shape in shapes:
        pieces.append(_snug_place(shape, blob, side, chance))
        blob.update(pieces[-1])
    page = [row.replace(".", BOOKED).replace("x", OPEN) for row in as_rows(shape_of(blob))]
    puzzle = Packing(page, [as_rows(shape) for shape in shapes])
    top, left = min(row for row, _ in blob), min(column for _, column in blob)
    return puzzle.with_answer(
        [puzzle.cell_names((r - top) * puzzle.width + c - left for r, c in piece) for piece in pieces]
    )


GENERATOR = Generator(_make, sizes=range(2, 41), usual_size=5, takes=("unique", "shapes"), validate=_shapes)
