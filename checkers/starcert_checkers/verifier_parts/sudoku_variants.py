"""The rules of Sudoku's variants"""

from collections.abc import Callable
from itertools import combinations, pairwise
from typing import Any

from .grids import cell_names
from .lowering import Lowering
from .refusal import need
from .shapes import Bounds, lower_cage
from .values import a_list, a_number, an_object

DOTS: dict[str, Callable[[int, int], bool]] = {
    "white": lambda a, b: abs(a - b) == 1,
    "black": lambda a, b: a == 2 * b or b == 2 * a,
}


class SudokuVariants:
    """Adds to a lowering that has a variable for each cell and digit."""

    def __init__(self, lowering: Lowering, side: int) -> None:
        self.lowering = lowering
        self.side = side
        self.digits = [range(cell * side + 1, (cell + 1) * side + 1) for cell in range(side * side)]

    def cells(self, names: Any, least: int) -> list[range]:
        self.lowering.version = 3
        need(len(set(a_list(names))) == len(names) >= least, "a variant's cells repeat, or are too few")
        return [self.digits[cell_names(self.side, self.side, 25).index(name)] for name in names]

    def relate(self, first: range, second: range, fit: Callable[[int, int], bool]) -> None:
        """Each digit of either cell needs one of the other that fits it."""
        self.lowering.version = 3
        for a, literal in enumerate(first, 1):
            self.lowering.clause([-literal, *(other for b, other in enumerate(second, 1) if fit(a, b))])
        for b, literal in enumerate(second, 1):
            self.lowering.clause([-literal, *(other for a, other in enumerate(first, 1) if fit(a, b))])

    def add_lines(self, cages: Any, thermos: Any, arrows: Any, dots: Any) -> None:
        for cage in map(an_object, a_list(cages)):
            need(cage.keys() - {"sum"} == {"cells"} and self.side <= 9, "a cage is malformed")
            lower_cage(self.lowering, self.cells(cage["cells"], 1), a_number(cage["sum"]) if "sum" in cage else None)
        for thermo in a_list(thermos):
            for lower, higher in pairwise(self.cells(thermo, 2)):
                self.relate(lower, higher, lambda a, b: a < b)
        bounds = Bounds(self.lowering)
        for arrow in a_list(arrows):
            circle, *shaft = (dict(enumerate(cell, 1)) for cell in self.cells(arrow, 2))
            for sign in (1, -1):
                terms = [(-sign, circle), *((sign, cell) for cell in shaft)]
                self.lowering.at_most(terms, 0)
                bounds.add(terms, 0)
        for dot in map(an_object, a_list(dots)):
            need(dot.keys() == {"cells", "colour"}, "a dot is malformed")
            first, second = self.cells(dot["cells"], 2)
            self.relate(first, second, DOTS[dot["colour"]])

    def add_switches(self, antiknight: Any, antiking: Any, nonconsecutive: Any, windoku: Any) -> None:
        switches = antiknight, antiking, nonconsecutive, windoku
        need(all(it is None or it is True for it in switches), "a variant that is stated must be true")
        if not any(switches):
            return
        self.lowering.version = 3
        for first, second in combinations(range(self.side**2), 2):
            apart = sorted((second // self.side - first // self.side, abs(second % self.side - first % self.side)))
            if (antiknight and apart == [1, 2]) or (antiking and apart == [1, 1]):
                for one, other in zip(self.digits[first], self.digits[second]):
                    self.lowering.clause([-one, -other])
            if nonconsecutive and apart == [0, 1]:
                for near, far in ((first, second), (second, first)):
                    for one, other in zip(self.digits[near], self.digits[far][1:]):
                        self.lowering.clause([-one, -other])
        need(not windoku or self.side == 9, "only a 9x9 has windows")
        for corner in (10, 14, 46, 50) if windoku else ():
            window = [self.digits[corner + 9 * row + column] for row in range(3) for column in range(3)]
            for places in zip(*window):
                self.lowering.exactly(places, 1)
