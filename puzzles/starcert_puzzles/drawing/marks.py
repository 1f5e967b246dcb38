"""Puts a solution or a player's marks on a scene, by the names of their variables."""

from collections.abc import Mapping
from itertools import pairwise

from ..bits import members_of
from ..general.statement import BOOL, Numbering
from ..grid import cell_named
from ..puzzle import Assignment
from .scene import DOT, FOCUS, STAR, Scene


def marked(
    scene: Scene,
    numbering: Numbering,
    values: Assignment,
    given: Assignment,
    highlights: Mapping[int, str],
    shades: bool,
) -> Scene:
    """A1 is a cell, A1-C1 a line between two, and A1|B1 or A1|n a side. A true cell is shaded, or else has a star."""
    true, false = (set(members_of(own | more)) for own, more in zip(values, given))
    givens = set(members_of(given.decided))
    is_whole = len(true) + len(false) == numbering.size
    squares = scene.squares
    for variable in sorted(true | false | highlights.keys()):
        if variable < 0:
            squares[~variable] = squares[~variable]._replace(highlight=highlights[variable])
            continue
        name, value = numbering.meanings[variable]
        first, joint, beyond = name.partition("-" if "-" in name else "|")
        cells = [cell_named(part, scene.width, scene.height) for part in (first, beyond) if part[:1].isupper()]
        is_bool = numbering.domains[name] == BOOL
        shows_a_no = variable in false and is_bool and (not is_whole or variable in givens)
        for cell in (cell for cell in cells if variable in highlights and squares[cell].highlight != FOCUS):
            squares[cell] = squares[cell]._replace(highlight=highlights[variable])
        square, edge = squares[cells[0]], (cells[0], cells[-1])
        if joint and shows_a_no and len(cells) == 2:
            scene.edge_marks[edge] = "×"
        elif joint == "|" and variable in true and len(cells) == 2:
            scene.borders.add(edge)
        elif joint == "|" and variable in true and scene.outline is not None:
            scene.outline.add((cells[0], beyond))
        elif joint == "-" and variable in true and value:
            is_upright = (cells[1] - cells[0]) % scene.width == 0
            steps = set(pairwise(range(cells[0], cells[1] + 1, scene.width if is_upright else 1)))
            (scene.double_lines if value == 2 else scene.lines).update(steps)
        elif not joint and variable in true:
            glyph = str(value) if not is_bool else square.glyph if shades else STAR
            squares[cells[0]] = square._replace(glyph=glyph, filled=is_bool and shades, given=variable in givens)
        elif not joint and shows_a_no and not square.glyph:
            squares[cells[0]] = square._replace(glyph=DOT, given=variable in givens)
    return scene
