"""A random answer, voids, and first boards that have so many of its stars in each region."""

from collections.abc import Sequence
from random import Random

from starcert_puzzles.bits import members_of
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.grid import Cell, images, sides
from starcert_puzzles.known import from_json
from starcert_service.api.options import GenerateOptions
from starcert_service.generate.generator import Failed, random_solution

from .regions import LABELS, VOID, Board, Layout

# Each is its own inverse. A left-right mirror is missing, since it would need an even number of stars in a row.
SYMMETRIES = {"half-turn": "half turn", "diagonal": "diagonal mirror", "antidiagonal": "antidiagonal mirror"}

_GROWINGS = 40  # for one board


def _answer(options: GenerateOptions, image: Sequence[Cell], chance: Random) -> list[Cell]:
    """A symmetric one comes from a model with a variable for each cell and its image together."""
    size, stars = options.size, options.stars or 1
    if not options.symmetry:
        return list(members_of(random_solution(StarBattle("A" * size * size, stars), chance, options.budget)))
    names = [str(min(cell, image[cell])) for cell in range(size * size)]
    lines = [names[row * size : (row + 1) * size] for row in range(size)] + [
        names[column::size] for column in range(size)
    ]
    corners = [cell for cell in range(size * size - size) if (cell + 1) % size]
    rules = [{"count": line, "min": stars, "max": stars} for line in lines]
    rules += [{"count": [names[corner + step] for step in (0, 1, size, size + 1)], "max": 1} for corner in corners]
    show = list(dict.fromkeys(names))
    model = from_json(
        {"family": "model", "variables": dict.fromkeys(show, "bool"), "show": show, "rules": rules, "clues": {}}
    )
    true = model.variable_names(members_of(random_solution(model, chance, options.budget)))
    return [cell for cell, name in enumerate(names) if name in true]


def _voids(count: int, answer: list[Cell], image: Sequence[Cell], chance: Random) -> set[Cell]:
    voids: set[Cell] = set()
    for cell in chance.sample(range(len(image)), len(image)):
        if cell not in answer and len(voids | {cell, image[cell]}) <= count:
            voids |= {cell, image[cell]}
    if len(voids) < count:
        raise Failed("so many voids can't be placed symmetrically")
    return voids


def _patches(
    size: int, answer: list[Cell], voids: set[Cell], image: Sequence[Cell], chance: Random
) -> dict[Cell, Cell]:
    """Grows a patch from each star, each at a pace of its own. Maps each cell that is reached to its star."""
    beside = sides(size, size)
    star_of = {star: star for star in answer}
    pace = {star: 0.15 + chance.random() ** 2 for star in answer}
    frontier = [(near, star) for star in answer for near in beside[star]]
    while frontier:
        at = chance.randrange(len(frontier))
        cell, star = frontier[at]
        is_taken = (
            cell in star_of or cell in voids or (image[cell] == cell and image[star] != star and _is_symmetric(image))
        )
        if is_taken or chance.random() < pace[star]:
            frontier[at] = frontier[-1]
            frontier.pop()
            if not is_taken:
                star_of[image[cell]], star_of[cell] = image[star], star
                frontier += [(near, star) for near in beside[cell]]
    return star_of


def _is_symmetric(image: Sequence[Cell]) -> bool:
    return image[1] != 1


def _joined(
    size: int, stars: int, star_of: dict[Cell, Cell], image: Sequence[Cell], chance: Random
) -> dict[Cell, int] | None:
    """Each star's region, of so many neighbouring patches. None if a region runs out of neighbours."""
    touching: dict[Cell, set[Cell]] = {star: set() for star in star_of.values()}
    for cell, star in star_of.items():
        touching[star].update(star_of[near] for near in sides(size, size)[cell] if near in star_of)
    region_of: dict[Cell, int] = {}
    while len(region_of) < len(touching):
        region, members = len(region_of) // stars, list[Cell]()
        while len(members) < stars:
            options = {near for member in members for near in touching[member]} if members else set(touching)
            if members and _is_symmetric(image):  # its image must be another region
                options = {star for star in options if image[star] != star and image[members[0]] != members[0]}
            if not (options := options - region_of.keys()):
                return None
            # The most hemmed-in patch goes first, so that few are left stranded.
            star = min(sorted(options), key=lambda star: len(touching[star] - region_of.keys()) + chance.random())
            region_of[image[star]], region_of[star] = region + 1, region
            members.append(star)
    return region_of


def _board(
    options: GenerateOptions, answer: list[Cell], voids: set[Cell], image: Sequence[Cell], chance: Random
) -> Board:
    size = options.size
    for _ in range(_GROWINGS):
        star_of = _patches(size, answer, voids, image, chance)
        region_of = len(star_of) + len(voids) == size * size and _joined(
            size, options.stars or 1, star_of, image, chance
        )
        if not region_of:
            continue
        board = "".join(LABELS[region_of[star_of[cell]]] if cell in star_of else VOID for cell in range(size * size))
        if min(map(board.count, LABELS[:size])) >= _smallest(options):
            return board
    raise Failed("no whole regions that are large enough could be grown")


def _smallest(options: GenerateOptions) -> int:
    return options.smallest_region or 2 * (options.stars or 1)


def planted(options: GenerateOptions, chance: Random) -> Layout:
    """Boards that have the answer as a solution, and probably others too."""
    image = images(SYMMETRIES.get(options.symmetry, "identity"), options.size, options.size)
    answer = _answer(options, image, chance)
    voids = _voids(options.voids, answer, image, chance)
    boards = [_board(options, answer, voids, image, chance) for _ in range(options.boards or 1)]
    return Layout(options.size, answer, boards, image, _smallest(options))
