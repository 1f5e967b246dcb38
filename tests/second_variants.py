"""Models and Sudokus in certificate format 3, for the second verifier. Written from docs/certificate-format-3.md alone.

Each class extends its family of format 2, and refuses a puzzle that uses nothing of format 3.
"""

from functools import cached_property
from itertools import combinations, pairwise, product
from math import isqrt

from second_games import SYMBOLS, SudokuFamily, add_exactly, cells_by_name, has_no_repeats, read_cells, sized
from second_lowering import ModelFamily, fields, look_up, need, typed
from second_shapes import Sums, add_cage, add_line, add_runs


def run_lengths(lengths):
    need(all(typed(length, int) > 0 for length in typed(lengths, list)))
    return lengths


class ShapedModelFamily(ModelFamily):
    def __init__(self, puzzle):
        self.has_shape = False
        self.domains = puzzle.get("variables")
        self.differing = []
        super().__init__(puzzle)
        need(self.has_shape or self.sums.bounds_size > 0)

    @cached_property
    def sums(self):
        return Sums(self.lowering)

    def lower(self, constraint):
        shapes = {"runs": self.lower_runs, "loop": self.lower_loop, "path": self.lower_path}
        named = [key for key in typed(constraint, dict) if key in shapes]
        if named:
            self.has_shape = True
            shapes[named[0]](constraint)
        else:
            super().lower(constraint)

    def lower_sum(self, constraint):
        weights = typed(constraint["sum"], dict)
        if self.is_cage(weights, constraint):
            self.has_shape = True
            _, total, _ = fields(constraint, "sum min max")
            add_cage(self.lowering, self.read_variables(sorted(weights)), typed(total, int))
            typed(constraint["max"], int)
            return
        super().lower_sum(constraint | {"sum": {name: weights[name] for name in sorted(weights)}})

    def is_cage(self, weights, constraint):
        domains = [self.domains.get(name) for name in weights]
        return (
            set(weights) in self.differing
            and {typed(weight, int) for weight in weights.values()} == {1}
            and constraint.get("min", "none") == constraint.get("max")
            and any(domains == [{"min": 1, "max": most}] * len(domains) for most in range(2, 10))
        )

    def lower_different(self, constraint):
        super().lower_different(constraint)
        self.differing.append(set(constraint["different"]))

    def add_sum_at_most(self, summands, bound):
        self.sums.add_at_most(summands, bound)

    def lower_runs(self, constraint):
        texts, lengths = fields(constraint, "runs lengths")
        add_runs(self.lowering, self.read_literals(texts), run_lengths(lengths))

    def lower_loop(self, constraint):
        self.lower_line(*fields(constraint, "loop through"), ends=[])

    def lower_path(self, constraint):
        written_edges, through, ends = fields(constraint, "path through ends")
        first, last = sized(ends, list, 2, 2)
        need(first != last)
        self.lower_line(written_edges, through, ends)

    def lower_line(self, written_edges, through, ends):
        edges = []
        for edge in typed(written_edges, list):
            first, second, text = sized(edge, list, 3, 3)
            need(typed(first, str) != typed(second, str))
            edges.append((first, second, self.read_literal(text)))
        need(has_no_repeats([frozenset(edge[:2]) for edge in edges]))
        nodes = {node for edge in edges for node in edge[:2]}
        need(all(typed(node, str) in nodes for node in typed(through, list) + ends))
        add_line(self.lowering, edges, dict.fromkeys(through, self.lowering.always), ends)


DOTS = {"white": lambda a, b: abs(a - b) == 1, "black": lambda a, b: a == 2 * b or b == 2 * a}
LISTS = ("cages", "thermos", "arrows", "dots")
SWITCHES = ("antiknight", "antiking", "nonconsecutive", "windoku")


class VariantSudokuFamily(SudokuFamily):
    def __init__(self, puzzle):
        variants = {key: value for key, value in puzzle.items() if key in LISTS + SWITCHES}
        need(variants)
        need(all(typed(value, list if key in LISTS else bool) for key, value in variants.items()))
        super().__init__({key: value for key, value in puzzle.items() if key not in variants})
        self.side = isqrt(len(puzzle["givens"]))
        self.grid = cells_by_name(self.side, self.side, max_side=25)
        self.digits = {
            cell: {digit: self.holds[cell, symbol] for digit, symbol in enumerate(SYMBOLS[: self.side], 1)}
            for cell in self.grid.values()
        }
        self.sums = Sums(self.lowering)

        for key, lower in zip(LISTS, [self.lower_cage, self.lower_thermo, self.lower_arrow, self.lower_dot]):
            for item in variants.get(key, []):
                lower(item)
        self.lower_moves(variants)
        if "windoku" in variants:
            self.lower_windows()

    def read_digits(self, names, least):
        """Return the variable of each digit, for each of a list's cells."""
        cells = read_cells(self.grid, names)
        need(len(cells) >= least and has_no_repeats(cells))
        return [self.digits[cell] for cell in cells]

    def relate(self, first, second, fit):
        for a, variable in first.items():
            self.lowering.add_clause([-variable, *(second[b] for b in second if fit(a, b))])
        for b, variable in second.items():
            self.lowering.add_clause([-variable, *(first[a] for a in first if fit(a, b))])

    def lower_cage(self, cage):
        need(self.side <= 9 and set(typed(cage, dict)) in ({"cells"}, {"cells", "sum"}))
        total = typed(cage["sum"], int) if "sum" in cage else None
        add_cage(self.lowering, self.read_digits(cage["cells"], least=1), total)

    def lower_thermo(self, names):
        for first, second in pairwise(self.read_digits(names, least=2)):
            self.relate(first, second, lambda a, b: a < b)

    def lower_arrow(self, names):
        circle, *shaft = self.read_digits(names, least=2)
        for sign in (1, -1):
            self.sums.add_at_most([(circle, -sign), *((cell, sign) for cell in shaft)], 0)

    def lower_dot(self, dot):
        names, colour = fields(dot, "cells colour")
        self.relate(*self.read_digits(sized(names, list, 2, 2), least=2), look_up(DOTS, colour))

    def lower_moves(self, variants):
        for (a, first), (b, second) in combinations(self.digits.items(), 2):
            move = sorted([abs(a[0] - b[0]), abs(a[1] - b[1])])
            if ("antiknight" in variants and move == [1, 2]) or ("antiking" in variants and move == [1, 1]):
                for digit in first:
                    self.lowering.add_clause([-first[digit], -second[digit]])
            if "nonconsecutive" in variants and move == [0, 1]:
                for (lower, higher), digit in product([(first, second), (second, first)], range(1, self.side)):
                    self.lowering.add_clause([-lower[digit], -higher[digit + 1]])

    def lower_windows(self):
        need(self.side == 9)
        for rows, columns in product([range(1, 4), range(5, 8)], repeat=2):
            for digit in range(1, 10):
                add_exactly(self.lowering, 1, [self.digits[cell][digit] for cell in product(rows, columns)])


VARIANTS = {"model": ShapedModelFamily, "sudoku": VariantSudokuFamily}
