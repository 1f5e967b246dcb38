"""The twelve genres of certificate format 3, for the second verifier. Written from docs/certificate-format-3.md alone.

Each class is a family as second_lowering.py describes one, and cells are as in second_games.py.
"""

import re
from itertools import count, groupby, pairwise, product, takewhile

from second_games import (
    add_exactly,
    cell_name,
    grouped,
    lowering_that_shows,
    orientations,
    pairs_among,
    placements,
    sized,
)
from second_lowering import fields, look_up, need, opposites, text_of_words, typed
from second_shapes import add_at_most_one, add_cage, add_line, add_one_piece, add_runs, new_helpers
from second_variants import run_lengths

NUMBER = "(0|[1-9][0-9]{0,3})"
LABEL = rf"\.|{NUMBER}"
SIZE = r"[1-9][0-9]{0,3}|\?"
DIRECTIONS = {"n": (-1, 0), "w": (0, -1), "e": (0, 1), "s": (1, 0)}  # in reading order
DOWN, RIGHT = DIRECTIONS["s"], DIRECTIONS["e"]

# What the genres share


def moved(cell, direction, distance=1):
    return cell[0] + distance * direction[0], cell[1] + distance * direction[1]


def neighbours(cell, among):
    return [other for direction in DIRECTIONS.values() if (other := moved(cell, direction)) in among]


def ahead(cell, direction, among):
    """Return the cells that follow this one in a direction, up to the first that is not among those given."""
    return list(takewhile(among.__contains__, (moved(cell, direction, distance) for distance in count(1))))


def pair_name(pair, joint):
    return joint.join(map(cell_name, pair))


def read_words(rows, pattern):
    """Return each cell's word, in reading order."""
    table = [sized(typed(row, str).split(" "), list, 1, 64) for row in sized(rows, list, 1, 64)]
    need(len({len(words) for words in table}) == 1)
    need(all(re.fullmatch(pattern, word) for words in table for word in words))
    return {(row, column): word for row, words in enumerate(table) for column, word in enumerate(words)}


class Genre:
    keys = "grid"  # those of the puzzle, besides `family` and `givens`
    clue_pattern = None

    def __init__(self, puzzle):
        _, givens, *values = fields(puzzle, f"family givens {self.keys}")
        self.read(*values)
        self.words = self.shown_words()
        self.lowering, self.variables = lowering_that_shows(self.words)
        literals = {}
        for thing, word in self.words.items():
            literals[word] = self.variables[thing]
            literals[word.replace("=", "!=") if "=" in word else f"!{word}"] = -self.variables[thing]
        for given in typed(givens, list):
            self.lowering.add_clause([look_up(literals, given)])
        self.lower()

    def solution_text(self, true):
        return text_of_words(word for thing, word in self.words.items() if self.variables[thing] in true)

    def read(self, grid):
        words = read_words(grid, rf"\.|{self.clue_pattern}")
        self.cells = dict.fromkeys(words)
        self.clues = {cell: word for cell, word in words.items() if word != "."}
        self.numbers = {cell: int(word) for cell, word in words.items() if word.isdigit()}
        self.empty = dict.fromkeys(cell for cell in words if cell not in self.clues)

    def shown_words(self):
        """Return the word of each shown variable, by what the variable is about."""
        return {cell: cell_name(cell) for cell in self.cells}

    def lower(self):
        raise NotImplementedError

    def literals(self, things):
        return [self.variables[thing] for thing in things]

    def lines(self):
        """Return each row and then each column, with its direction."""
        rows = grouped(self.cells, [row for row, _ in self.cells])
        columns = grouped(self.cells, [column for _, column in self.cells])
        return [(row, RIGHT) for row in rows] + [(column, DOWN) for column in columns]

    def corridors(self):
        """Return each corridor, with its direction."""
        return [
            (list(stretch), direction)
            for line, direction in self.lines()
            for is_empty, stretch in groupby(line, self.empty.__contains__)
            if is_empty
        ]

    def add_apart_and_whole(self):
        for pair in pairs_among(self.cells):
            self.lowering.add_clause(opposites(self.literals(pair)))
        add_one_piece(self.lowering, {cell: -variable for cell, variable in self.variables.items()})

    def add_sea(self):
        for row, column in self.cells:
            if (row + 1, column + 1) in self.cells:
                self.lowering.add_clause(opposites(self.literals(product((row, row + 1), (column, column + 1)))))
        add_one_piece(self.lowering, self.variables)


class Akari(Genre):
    clue_pattern = "[#0-4]"

    def shown_words(self):
        return {cell: cell_name(cell) for cell in self.empty}

    def lower(self):
        in_sight = {cell: [] for cell in self.empty}
        for corridor, _ in self.corridors():
            if len(corridor) >= 2:
                add_at_most_one(self.lowering, self.literals(corridor))
            for cell in corridor:
                in_sight[cell] += corridor
        for cells in in_sight.values():
            self.lowering.add_clause(self.literals(cells))
        for cell, number in self.numbers.items():
            add_exactly(self.lowering, number, self.literals(neighbours(cell, self.empty)))


class Hashi(Genre):
    clue_pattern = "[0-8?]"

    def read(self, grid):
        super().read(grid)
        self.spans = {}  # the cells between each span's ends
        for island, direction in product(self.clues, (RIGHT, DOWN)):
            between = ahead(island, direction, self.empty)
            if (other := moved(island, direction, len(between) + 1)) in self.clues:
                self.spans[island, other] = between

    def shown_words(self):
        return {(span, bridges): f"{pair_name(span, '-')}={bridges}" for span in self.spans for bridges in range(3)}

    def lower(self):
        unused = {span: self.variables[span, 0] for span in self.spans}
        passing = {}
        for span, between in self.spans.items():
            add_exactly(self.lowering, 1, [self.variables[span, bridges] for bridges in range(3)])
            for cell in between:
                if cell in passing:
                    self.lowering.add_clause([unused[passing[cell]], unused[span]])
                passing[cell] = span
        for island, number in self.numbers.items():
            spans = [span for span in self.spans if island in span]
            first_bridges = [-unused[span] for span in spans]
            add_exactly(self.lowering, number, first_bridges + [self.variables[span, 2] for span in spans])
        nodes = {island: node for node, island in enumerate(self.clues, 1)}
        edges = [(nodes[first], nodes[second], -literal) for (first, second), literal in unused.items()]
        self.lowering.connect([self.lowering.always] * len(nodes), edges)


class Heyawake(Genre):
    keys = "grid regions"
    clue_pattern = NUMBER

    def read(self, grid, regions):
        super().read(grid)
        self.labels = read_words(regions, LABEL)
        need(self.labels.keys() == self.cells.keys())

    def lower(self):
        self.add_apart_and_whole()
        for line, _ in self.lines():
            borders = [
                after for after in range(1, len(line)) if self.labels[line[after - 1]] != self.labels[line[after]]
            ]
            for first, second in pairwise(borders):
                self.lowering.add_clause(self.literals(line[first - 1 : second + 1]))
        for clue, number in self.numbers.items():
            room = [cell for cell, label in self.labels.items() if label == self.labels[clue]]
            add_exactly(self.lowering, number, self.literals(room))


class Hitori(Genre):
    clue_pattern = NUMBER

    def lower(self):
        self.add_apart_and_whole()
        for line, _ in self.lines():
            numbered = [cell for cell in line if cell in self.numbers]
            for alike in grouped(numbered, [self.numbers[cell] for cell in numbered]):
                if len(alike) > 1:
                    add_at_most_one(self.lowering, opposites(self.literals(alike)))


class Kakuro(Genre):
    clue_pattern = "#|([1-9][0-9]?)?,([1-9][0-9]?)?"

    def shown_words(self):
        return {(cell, digit): f"{cell_name(cell)}={digit}" for cell in self.empty for digit in range(1, 10)}

    def lower(self):
        totals = {}  # by a corridor's first cell and its direction
        for clue, word in self.clues.items():
            for total, direction in zip(word.strip("#").split(","), (DOWN, RIGHT)):
                if total:
                    need(moved(clue, direction) in self.empty)
                    totals[moved(clue, direction), direction] = int(total)
        digits = {cell: {digit: self.variables[cell, digit] for digit in range(1, 10)} for cell in self.empty}
        for variables in digits.values():
            add_exactly(self.lowering, 1, variables.values())
        for corridor, direction in self.corridors():
            add_cage(self.lowering, [digits[cell] for cell in corridor], totals.get((corridor[0], direction)))


TETROMINOES = {
    "L": [(0, 0), (1, 0), (2, 0), (2, 1)],
    "I": [(0, 0), (1, 0), (2, 0), (3, 0)],
    "T": [(0, 0), (0, 1), (0, 2), (1, 1)],
    "S": [(0, 1), (0, 2), (1, 0), (1, 1)],
}


class Lits(Genre):
    keys = "regions"

    def read(self, regions):
        self.labels = self.cells = read_words(regions, LABEL)

    def lower(self):
        self.add_sea()
        regions = grouped(self.cells, self.labels.values())
        shape_helpers = {self.labels[region[0]]: self.lower_region(region) for region in regions}
        for pair in pairs_among(self.cells):
            first, second = (self.labels[cell] for cell in pair)
            if first != second:
                for shape in TETROMINOES:
                    alike = [shape_helpers[first][shape], shape_helpers[second][shape]]
                    self.lowering.add_clause(opposites(self.literals(pair) + alike))

    def lower_region(self, region):
        """Return the region's helper for each shape."""
        shape_of = {
            piece: shape
            for shape, drawing in TETROMINOES.items()
            for piece in placements(orientations(drawing, turn=True, flip=True), set(region))
        }
        pieces = new_helpers(self.lowering, sorted(shape_of))
        shapes = new_helpers(self.lowering, TETROMINOES)
        add_exactly(self.lowering, 1, pieces.values())
        add_exactly(self.lowering, 4, self.literals(region))
        for cell in region:
            covering = [helper for piece, helper in pieces.items() if cell in piece]
            add_exactly(self.lowering, 1, [-self.variables[cell], *covering])
        for shape, shape_helper in shapes.items():
            of_shape = [helper for piece, helper in pieces.items() if shape_of[piece] == shape]
            add_exactly(self.lowering, 1, [-shape_helper, *of_shape])
        return shapes


class Masyu(Genre):
    clue_pattern = "[wb]"

    def shown_words(self):
        return {pair: pair_name(pair, "-") for pair in pairs_among(self.cells)}

    def lower(self):
        edges = [(*pair, step) for pair, step in self.variables.items()]
        add_line(self.lowering, edges, dict.fromkeys(self.clues, self.lowering.always))
        for (pearl, colour), direction in product(self.clues.items(), (DOWN, RIGHT)):
            five_cells = [moved(pearl, direction, distance) for distance in range(-2, 3)]
            far_back, back, on, far_on = (
                self.variables.get(pair, -self.lowering.always) for pair in pairwise(five_cells)
            )
            if colour == "w":
                clauses = [[-back, on], [back, -on], [-back, -far_back, -far_on]]
            else:
                clauses = [[back, on], [-back, -on], [-back, far_back], [-on, far_on]]
            for clause in clauses:
                self.lowering.add_clause(clause)


class Nonogram(Genre):
    keys = "row_runs column_runs"

    def read(self, row_runs, column_runs):
        self.runs = sized(row_runs, list, 1, 150) + sized(column_runs, list, 1, 150)
        self.cells = list(product(range(len(row_runs)), range(len(column_runs))))

    def lower(self):
        for (line, _), lengths in zip(self.lines(), self.runs, strict=True):
            if lengths is not None:
                add_runs(self.lowering, self.literals(line), run_lengths(lengths))


class Nurikabe(Genre):
    clue_pattern = SIZE

    def lower(self):
        self.add_sea()
        islands = [self.lower_island(clue) for clue in self.clues]
        for cell, shaded in self.variables.items():
            add_exactly(self.lowering, 1, [shaded, *(island[cell] for island in islands if cell in island)])

    def reach(self, clue):
        others = self.clues.keys() - {clue}
        allowed = self.cells.keys() - others - {cell for other in others for cell in neighbours(other, self.cells)}
        reached, rim, steps = {clue}, {clue}, 1
        while rim and steps != self.numbers.get(clue):
            rim = {other for cell in rim for other in neighbours(cell, allowed)} - reached
            reached |= rim
            steps += 1
        return sorted(reached)

    def lower_island(self, clue):
        """Return the island's helper for each cell of its reach."""
        island = new_helpers(self.lowering, self.reach(clue))
        self.lowering.add_clause([island[clue]])
        if clue in self.numbers:
            add_exactly(self.lowering, self.numbers[clue], island.values())
        for cell, helper in island.items():
            for other in neighbours(cell, self.cells):
                self.lowering.add_clause(
                    [-helper, self.variables[other], *([island[other]] if other in island else [])]
                )
        add_one_piece(self.lowering, island)
        return island


class Shikaku(Genre):
    clue_pattern = SIZE

    def shown_words(self):
        return {pair: pair_name(pair, "|") for pair in pairs_among(self.cells)}

    def lower(self):
        covering = {cell: set() for cell in self.cells}
        for clue in self.clues:
            for rectangle in self.rectangles(clue):
                helper = self.lowering.new_variable()
                for cell in rectangle:
                    covering[cell].add(helper)
        for helpers in covering.values():
            add_exactly(self.lowering, 1, helpers)
        for (first, second), border in self.variables.items():
            add_exactly(self.lowering, 1, [border, *(covering[first] & covering[second])])

    def rectangles(self, clue):
        row, column = clue
        last_row, last_column = max(self.cells)
        for height, width in product(range(1, last_row + 2), range(1, last_column + 2)):
            if clue in self.numbers and self.numbers[clue] != height * width:
                continue
            for top, left in product(range(row - height + 1, row + 1), range(column - width + 1, column + 1)):
                cells = list(product(range(top, top + height), range(left, left + width)))
                if all(cell == clue or cell in self.empty for cell in cells):
                    yield cells


def sides_of(cell):
    """Return a cell's sides by direction, each as its two corners. A corner goes by the cell below and right of it."""
    top_right, bottom_left = moved(cell, RIGHT), moved(cell, DOWN)
    bottom_right = moved(top_right, DOWN)
    return {
        "n": (cell, top_right),
        "w": (cell, bottom_left),
        "e": (top_right, bottom_right),
        "s": (bottom_left, bottom_right),
    }


class Slitherlink(Genre):
    clue_pattern = "[0-4]"

    def shown_words(self):
        words = {}
        for cell in self.cells:
            for letter, side in sides_of(cell).items():
                other = moved(cell, DIRECTIONS[letter])
                words.setdefault(side, f"{cell_name(cell)}|{cell_name(other) if other in self.cells else letter}")
        return words

    def lower(self):
        add_line(self.lowering, [(*side, variable) for side, variable in self.variables.items()], {})
        for cell, number in self.numbers.items():
            add_exactly(self.lowering, number, self.literals(sides_of(cell).values()))


class Yajilin(Genre):
    clue_pattern = rf"\?|{NUMBER}[nswe]"

    def shown_words(self):
        steps = {pair: pair_name(pair, "-") for pair in pairs_among(self.empty)}
        return {cell: cell_name(cell) for cell in self.empty} | steps

    def lower(self):
        pairs = pairs_among(self.empty)
        edges = [(*pair, self.variables[pair]) for pair in pairs]
        add_line(self.lowering, edges, {cell: -self.variables[cell] for cell in self.empty})
        for pair in pairs:
            self.lowering.add_clause(opposites(self.literals(pair)))
        for clue, word in self.clues.items():
            if word != "?":
                in_sight = [cell for cell in ahead(clue, DIRECTIONS[word[-1]], self.cells) if cell in self.empty]
                add_exactly(self.lowering, int(word[:-1]), self.literals(in_sight))


GENRES = {genre.__name__.lower(): genre for genre in Genre.__subclasses__()}
