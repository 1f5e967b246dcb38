"""Star Battle's table of techniques. The grader orders it by tier, then weight."""

from functools import partial

from starcert_service.grade.technique import Technique as Row
from starcert_service.grade.technique import Techniques

from . import basics, counting, lookahead, overlap, placements, sight, symmetry, tiles, unions
from .contradictions import CheckedPosition
from .position import StarPosition

_NO_LIMIT = 1024  # the cells of the largest grid, so no count of cells or stars is higher


def _one_star(position: StarPosition) -> bool:
    return position.k == 1


def _more_stars(position: StarPosition) -> bool:
    return position.k > 1


def _several_boards(position: StarPosition) -> bool:
    return len(position.boards) > 1


# Each row: name, tier, weight, the function that finds its deductions, and the puzzles that it applies to.
# fmt: off
_ROWS = [
    Row("star's shadow", "Beginner", 1, basics.stars_shadow),
    Row("last cells", "Beginner", 1, basics.last_cells),
    Row("domino", "Beginner", 5, sight.domino),
    Row("placement stars", "Beginner", 5, partial(placements.without_touching, for_stars=True), _more_stars),
    Row("touched line", "Beginner", 7, sight.touched_line),
    Row("one line", "Beginner", 10, partial(counting.adjacent_lines, sizes=[1])),
    Row("placement dots", "Beginner", 10, partial(placements.without_touching, for_stars=False), _more_stars),

    Row("sees two", "Medium", 12, partial(sight.sees_too_much, fewest=2, most=2)),
    Row("sees three", "Medium", 15, partial(sight.sees_too_much, fewest=3, most=3)),
    Row("sees many", "Medium", 18, partial(sight.sees_too_much, fewest=4, most=_NO_LIMIT)),
    Row("two lines", "Medium", 20, partial(counting.adjacent_lines, sizes=[2])),
    Row("mirror marks", "Medium", 20, symmetry.mirror_marks, leans_on_uniqueness=True),

    Row("three lines", "Hard", 25, partial(counting.adjacent_lines, sizes=[3])),
    Row("two lines apart", "Hard", 30, partial(counting.lines_apart, size=2)),
    Row("two rows and columns", "Hard", 30, partial(counting.rows_and_columns, size=2)),
    Row("four or five lines", "Hard", 35, partial(counting.adjacent_lines, sizes=[4, 5])),
    Row("placements within needs", "Hard", 35, partial(placements.within_needs, all_boards=False), _more_stars),
    Row("region in region", "Hard", 40, partial(overlap.region_in_region, size=1), _one_star),
    Row("tile's last cell", "Hard", 41, tiles.single_cell),
    Row("tile domino", "Hard", 42, partial(tiles.sees_tile, dominoes_only=True)),
    Row("sees a tile", "Hard", 43, partial(tiles.sees_tile, dominoes_only=False)),
    Row("tile in region", "Hard", 44, tiles.inside_region),

    Row("sees its image", "Symmetry", 5, symmetry.sees_its_image, leans_on_uniqueness=True),
    Row("diagonal parity", "Symmetry", 15, symmetry.diagonal_parity, leans_on_uniqueness=True),

    Row("many lines", "Expert", 40, partial(counting.adjacent_lines, sizes=range(6, 32))),
    Row("region in region, more stars", "Expert", 40, partial(overlap.region_in_region, size=1), _more_stars),
    Row("two tiles fill lines", "Expert", 40, partial(tiles.fill_lines, fewest=2, most=2)),
    Row("tiles fill a unit", "Expert", 44, tiles.supply_unit),
    Row("three lines apart", "Expert", 45, partial(counting.lines_apart, size=3)),
    Row("shares of a line", "Expert", 45, partial(unions.region_shares, sizes=range(1, 2)), _more_stars),
    Row("shares of a band", "Expert", 50, partial(unions.region_shares, sizes=range(2, 5)), _more_stars),
    Row("two lines across boards", "Expert", 60, partial(counting.across_boards, size=2), _several_boards),
    Row("three rows and columns", "Expert", 65, partial(counting.rows_and_columns, size=3)),
    Row("three lines across boards", "Expert", 70, partial(counting.across_boards, size=3), _several_boards),
    Row("partial overlap", "Expert", 75, overlap.partial_overlap),
    Row("half lookahead", "Expert", 78, partial(lookahead.half_lookahead, one_board=True)),
    Row("half lookahead across boards", "Expert", 80, partial(lookahead.half_lookahead, one_board=False),
        _several_boards),
    Row("both or neither", "Expert", 85, lookahead.both_or_neither),
    Row("pair in pair", "Expert", 90, partial(overlap.region_in_region, size=2)),
    Row("placements across boards", "Expert", 95, partial(placements.within_needs, all_boards=True), _more_stars),
    Row("region pair", "Expert", 95, unions.region_pair),
    Row("region algebra", "Expert", 100, partial(unions.region_algebra, bordering=True)),

    Row("region algebra apart", "Grandmaster", 95, partial(unions.region_algebra, bordering=False)),
    Row("more tiles fill lines", "Grandmaster", 115, partial(tiles.fill_lines, fewest=3, most=_NO_LIMIT)),
    Row("lookahead, one round", "Grandmaster", 120, partial(lookahead.lookahead, rounds=1)),
    Row("lookahead, two rounds", "Grandmaster", 250, partial(lookahead.lookahead, rounds=2)),
    Row("lookahead", "Grandmaster", 550, partial(lookahead.lookahead, rounds=lookahead.UNTIL_STUCK)),
    Row("deep lookahead", "Grandmaster", 600, partial(lookahead.lookahead, rounds=lookahead.UNTIL_STUCK, deep=True)),
]
# fmt: on

TABLE = Techniques(CheckedPosition, _ROWS)
