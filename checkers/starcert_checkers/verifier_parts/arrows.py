"""The rules of arrows"""

from itertools import pairwise
from typing import Any

from .grids import cell_names
from .lowering import Lowering
from .refusal import need
from .registry import family
from .rules import Rules
from .values import a_list

ARROW_STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


@family("arrows")
def arrows_away(width: Any, height: Any, arrows: Any) -> Rules:
    """The game leaves no choice, so it is simply played. Each arrow's variable says that it leaves, as all must."""
    place_of = {name: divmod(cell, width) for cell, name in enumerate(cell_names(width, height, 64))}
    need(1 <= len(a_list(arrows)) <= 1000, "a board has 1 to 1,000 arrows")
    owner: dict[tuple[int, int], int] = {}
    in_the_way = []
    for at, arrow in enumerate(arrows):
        need(set(arrow.keys()) == {"cells", "heading"}, "an arrow has missing or unknown keys")
        body = [place_of[name] for name in a_list(arrow["cells"])]
        need(len(set(body) - owner.keys()) == len(body), "arrows overlap")
        need(all(abs(r - s) + abs(c - d) == 1 for (r, c), (s, d) in pairwise(body)), "an arrow is in pieces")
        owner.update(dict.fromkeys(body, at))
        (row, column), (down, across) = body[-1], ARROW_STEPS[arrow["heading"]]
        in_the_way.append([(row + n * down, column + n * across) for n in range(1, max(width, height))])
    heads = [arrow["cells"][-1] for arrow in arrows]
    need(all(place_of[a] < place_of[b] for a, b in pairwise(heads)), "the arrows are not in order")

    blockers = {at: {owner[place] for place in line if place in owner} for at, line in enumerate(in_the_way)}
    waves = []
    while wave := [at for at, its_own in blockers.items() if blockers.keys().isdisjoint(its_own)]:
        waves.append(" ".join(heads[at] for at in wave))
        blockers = {at: its_own for at, its_own in blockers.items() if at not in wave}
    lowering = Lowering(len(arrows))
    for at in range(len(arrows)):
        lowering.clause([at + 1])
    for at in blockers:  # these never leave
        lowering.clause([-(at + 1)])
    return lowering.rules(lambda true: " / ".join(waves))
