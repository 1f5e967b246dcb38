"""The rules of Zip"""

from collections import defaultdict
from itertools import combinations
from typing import Any

from .grids import cell_names, neighbouring_cells
from .lowering import Lowering
from .refusal import need
from .registry import family
from .rules import Rules
from .values import a_list


@family("zip")
def zip_path(width: Any, height: Any, numbers: Any, walls: Any, voids: Any) -> Rules:
    """The steps form one path. Its stretch k runs from the number k to the next, so the numbers come in order."""
    names = cell_names(width, height, 32)
    marked = a_list(numbers) + a_list(voids)
    need(len(numbers) >= 2 and len(set(marked) & set(names)) == len(marked), "the numbers or the voids are malformed")
    pairs = [(names[a], names[b]) for a, b in neighbouring_cells(width, height)]
    need(set(a_list(walls)) <= {f"{a}|{b}" for a, b in pairs}, "a wall is not between neighbours")
    cells = [name for name in names if name not in voids]
    steps = dict(enumerate(filter(set(voids).isdisjoint, pairs), 1))
    lowering = Lowering(len(steps))

    beside: dict[str, dict[int, str]] = defaultdict(dict)  # by cell, then by step
    for step, (a, b) in steps.items():
        beside[a][step], beside[b][step] = b, a
        if f"{a}|{b}" in walls:
            lowering.clause([-step])
    for cell in cells:
        lowering.exactly(beside[cell], 1 if cell in (numbers[0], numbers[-1]) else 2)
    node = {cell: at for at, cell in enumerate(cells, 1)}
    lowering.connected([lowering.always] * len(cells), [(node[a], node[b], step) for step, (a, b) in steps.items()])

    number = {cell: at for at, cell in enumerate(numbers)}
    on_stretch = {cell: lowering.new_variables(len(numbers) - 1) for cell in cells if cell not in number}
    for cell, stretches in on_stretch.items():
        lowering.exactly(stretches, 1)
        for step, other in beside[cell].items():
            if other in number:
                lowering.clause([-step, *stretches[max(0, number[other] - 1) : number[other] + 1]])
            else:
                lowering.grow(3 * len(stretches))
                lowering.clauses += [(-step, -here, there) for here, there in zip(stretches, on_stretch[other])]
    for cell, at in number.items():
        for step, other in beside[cell].items():
            if other in number and abs(number[other] - at) != 1:
                lowering.clause([-step])
        plain = [(step, on_stretch[other]) for step, other in beside[cell].items() if other not in number]
        for (one, its_stretches), (another, other_stretches) in combinations(plain, 2):
            for k in range(max(0, at - 1), min(at + 1, len(numbers) - 1)):  # no stretch both enters and leaves
                lowering.clause([-one, -its_stretches[k], -another, -other_stretches[k]])

    def write(true: set[int]) -> str:
        path = numbers[:1]
        while len(path) < len(cells):
            path += [other for step, other in beside[path[-1]].items() if step in true and other not in path[-2:]]
        return " ".join(path)

    return lowering.rules(write)
