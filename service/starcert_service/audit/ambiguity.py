"""How the solutions of an ambiguous puzzle differ."""

from functools import reduce
from operator import and_, or_

from starcert_puzzles.grid import bits_of, cells_of, images
from starcert_puzzles.puzzle import OPEN, Puzzle

from ..families import model_of
from .budget import Allowance
from .report import Swap

_FEW = 16


def certain_cells(puzzle: Puzzle, found: list[int], complete: bool, allowance: Allowance) -> tuple[int, int, int]:
    """The cells that are on in all solutions, in none, and in some."""
    in_all, in_any = reduce(and_, found), reduce(or_, found)
    givens, doubtful = puzzle.givens or OPEN * puzzle.cells, 0
    for cell in range(0 if complete else puzzle.cells):
        if givens[cell] != OPEN or (in_any & ~in_all) >> cell & 1:
            continue
        doubtful |= 1 << cell
        if allowance.left > 0:
            opposite = puzzle.symbols[1 - (in_all >> cell & 1)]
            result = allowance.check(puzzle.with_givens(givens[:cell] + opposite + givens[cell + 1 :]), 0.1)
            for bits in result.solution_bits:
                in_all, in_any = in_all & bits, in_any | bits
            doubtful ^= result.complete << cell
    return in_all & ~doubtful, (1 << puzzle.cells) - 1 & ~in_any & ~doubtful, in_any & ~in_all


def pair_to_show(puzzle: Puzzle, found: list[int], symmetries: list[str]) -> tuple[int, int, str | None]:
    """Two solutions, and the symmetry that maps one onto the other if there is one."""
    first = puzzle.to_bits(puzzle.answer) if puzzle.answer and puzzle.is_solution(puzzle.answer) else found[0]
    for symmetry in symmetries:
        image = images(symmetry, puzzle.width, puzzle.height)
        if (second := bits_of(image[cell] for cell in cells_of(first))) != first:
            return first, second, symmetry
    # Among a few, the farthest shows every cause. Among many, only the nearest can be read.
    pick = max if len(found) <= _FEW else min
    return first, pick((bits for bits in found if bits != first), key=lambda it: (it ^ first).bit_count()), None


def swaps_between(puzzle: Puzzle, first: int, second: int) -> list[Swap]:
    """Differing cells belong together if some rule holds both."""
    import networkx

    model, differing = model_of(puzzle), {cell + 1 for cell in cells_of(first ^ second)}
    graph: networkx.Graph[int] = networkx.Graph()
    for rule in [*(unit.cells for unit in model.units), *model.blocks, *model.clauses]:
        networkx.add_path(graph, [abs(lit) - 1 for lit in rule if abs(lit) in differing])
    parts = sorted(map(bits_of, networkx.connected_components(graph)), key=lambda bits: bits & -bits)
    if not all(puzzle.is_solution(puzzle.to_text(first ^ part)) for part in parts):
        parts = [first ^ second]  # a rule about whole lines ties them together
    return [Swap(*(puzzle.cell_names(cells_of(part & side)) for side in (first, second))) for part in parts]
