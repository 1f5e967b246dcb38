"""The five games of certificate format 2, for the second verifier. Written from docs/certificate-format-2.md alone.

Each class is a family as second_lowering.py describes one. Whatever the format does not allow raises ValueError.
A cell is a (row, column) tuple, counted from 0, so that sorting cells puts them in reading order.
"""

from itertools import combinations, pairwise, product
from math import isqrt
from string import ascii_uppercase

from second_lowering import Lowering, fields, is_plain_name, look_up, need, text_of_words, typed, unweighted

# What the games share


def integer_between(value, least, most):
    need(least <= typed(value, int) <= most)
    return value


def sized(value, kind, least, most):
    """Return a list, string or object whose length must be within these bounds."""
    need(least <= len(typed(value, kind)) <= most)
    return value


def has_no_repeats(items):
    return len(set(items)) == len(items)


def cell_name(cell):
    row, column = cell
    laps, letter = divmod(column, 26)
    prefix = ascii_uppercase[laps - 1] if laps else ""
    return f"{prefix}{ascii_uppercase[letter]}{row + 1}"


def cells_by_name(width, height, max_side):
    """Return a grid's cells in reading order, under the only spellings that are allowed."""
    rows = range(integer_between(height, 1, max_side))
    columns = range(integer_between(width, 1, max_side))
    return {cell_name(cell): cell for cell in product(rows, columns)}


def read_cells(grid, names):
    return [look_up(grid, name) for name in typed(names, list)]


def pairs_among(cells):
    """Return each two of the cells that share a side, in the format's order."""
    present = set(cells)
    return [
        ((row, column), other)
        for row, column in sorted(present)
        for other in [(row, column + 1), (row + 1, column)]
        if other in present
    ]


def lowering_that_shows(things):
    """Start a lowering with a shown variable for each thing. Return it, and each thing's variable."""
    lowering = Lowering()
    variables = {thing: lowering.new_variable() for thing in things}
    lowering.end_shown_variables()
    return lowering, variables


def add_exactly(lowering, number, literals):
    lowering.add_count(unweighted(literals), number, exact=True)


# The family "zip"


class ZipFamily:
    def __init__(self, puzzle):
        _, width, height, numbers, voids, walls = fields(puzzle, "family width height numbers voids walls")
        grid = cells_by_name(width, height, max_side=32)
        numbered = read_cells(grid, numbers)
        voids = read_cells(grid, voids)
        need(len(numbered) >= 2 and has_no_repeats(numbered + voids))
        written_pairs = {f"{cell_name(a)}|{cell_name(b)}": (a, b) for a, b in pairs_among(grid.values())}
        walls = {look_up(written_pairs, wall) for wall in typed(walls, list)}

        cells = sorted(set(grid.values()) - set(voids))
        self.start, self.end = numbered[0], numbered[-1]
        self.numbers = {cell: number for number, cell in enumerate(numbered, 1)}
        self.lowering, steps = lowering_that_shows(pairs_among(cells))
        self.steps_from = {cell: {} for cell in cells}  # for each cell: the cell that each of its steps leads to
        for (first, second), step in steps.items():
            self.steps_from[first][step] = second
            self.steps_from[second][step] = first

        for pair, step in steps.items():
            if pair in walls:
                self.lowering.add_clause([-step])
        self.lower_one_path(cells, steps)

        # For each cell without a number: the helper that says that it lies in each stretch.
        self.helpers = {
            cell: {stretch: self.lowering.new_variable() for stretch in range(1, len(numbered))}
            for cell in cells
            if cell not in self.numbers
        }
        for cell in self.helpers:
            self.lower_plain_cell(cell)
        for cell in numbered:
            self.lower_numbered_cell(cell)

    def solution_text(self, true):
        path = [self.start]
        while path[-1] != self.end:
            reached = {other for step, other in self.steps_from[path[-1]].items() if step in true}
            (onward,) = reached - set(path[-2:])
            path.append(onward)
        return " ".join(map(cell_name, path))

    def lower_one_path(self, cells, steps):
        for cell in cells:
            add_exactly(self.lowering, 1 if cell in (self.start, self.end) else 2, self.steps_from[cell])
        # The counts alone would allow loops beside the path.
        nodes = {cell: node for node, cell in enumerate(cells, 1)}
        edges = [(nodes[first], nodes[second], step) for (first, second), step in steps.items()]
        self.lowering.connect([self.lowering.always] * len(cells), edges)

    def stretches_at(self, number):
        """Return the stretches that end or start at this number."""
        return [stretch for stretch in (number - 1, number) if 1 <= stretch < len(self.numbers)]

    def lower_plain_cell(self, cell):
        helpers = self.helpers[cell]
        add_exactly(self.lowering, 1, helpers.values())
        for step, other in self.steps_from[cell].items():
            if other in self.numbers:
                stretches = self.stretches_at(self.numbers[other])
                self.lowering.add_clause([-step, *(helpers[stretch] for stretch in stretches)])
            else:
                for stretch, helper in helpers.items():
                    self.lowering.add_clause([-step, -helper, self.helpers[other][stretch]])

    def lower_numbered_cell(self, cell):
        number = self.numbers[cell]
        steps_to_plain_cells = []
        for step, other in self.steps_from[cell].items():
            if other not in self.numbers:
                steps_to_plain_cells.append((step, self.helpers[other]))
            elif abs(self.numbers[other] - number) != 1:
                self.lowering.add_clause([-step])
        # The path can't leave a number by the stretch that it came in.
        for (first, first_helpers), (second, second_helpers) in combinations(steps_to_plain_cells, 2):
            for stretch in self.stretches_at(number):
                self.lowering.add_clause([-first, -first_helpers[stretch], -second, -second_helpers[stretch]])


# The family "seating"


def seating_name(name):
    need(is_plain_name(sized(name, str, 1, 50)))
    return name


def seating_names(names):
    return [seating_name(name) for name in typed(names, list)]


class SeatingFamily:
    def __init__(self, puzzle):
        _, seats, relations, guest_lists, wishes = fields(puzzle, "family seats relations guests wishes")
        self.read_seats(seats)
        self.read_relations(relations)
        guest_lists = [seating_names(guests) for guests in typed(guest_lists, list)]
        need(all(len(guests) == len(self.seats) for guests in guest_lists))
        self.guests = sized([guest for guests in guest_lists for guest in guests], list, 1, 256)
        need(has_no_repeats(self.guests))

        self.lowering, self.sits = lowering_that_shows(product(self.guests, self.seats))
        for guest in self.guests:
            add_exactly(self.lowering, 1, [self.sits[guest, seat] for seat in self.seats])
        for guests, seat in product(guest_lists, self.seats):
            add_exactly(self.lowering, 1, [self.sits[guest, seat] for guest in guests])
        for wish in typed(wishes, list):
            self.lower_wish(*(typed(part, str) for part in sized(wish, list, 3, 3)))

    def solution_text(self, true):
        return text_of_words(f"{guest}={seat}" for (guest, seat), variable in self.sits.items() if variable in true)

    def read_seats(self, tags_by_seat):
        names = seating_names(list(sized(tags_by_seat, dict, 0, 32)))
        self.seats = sorted(names, key=lambda seat: (len(seat), seat))
        self.places = {seat: {seat} for seat in self.seats}  # for each target of `at`: the seats that it means
        for seat, tags in tags_by_seat.items():
            for tag in seating_names(tags):
                need(tag not in tags_by_seat)
                self.places.setdefault(tag, set()).add(seat)

    def read_relations(self, relations):
        self.relations = {"with": {(seat, seat) for seat in self.seats}}
        for name, pairs in typed(relations, dict).items():
            need(seating_name(name) not in ("at", "with") and not name.startswith("not "))
            need(all(seat in self.seats for pair in typed(pairs, list) for seat in sized(pair, list, 2, 2)))
            self.relations[name] = {tuple(pair) for pair in pairs}

    def lower_wish(self, guest, verb, target):
        need(guest in self.guests)
        wanted = not verb.startswith("not ")
        verb = verb.removeprefix("not ")
        if verb == "at":
            place = look_up(self.places, target)
            self.lowering.add_clause([self.sits[guest, seat] for seat in self.seats if (seat in place) == wanted])
            return
        need(target in self.guests and target != guest)
        listed = look_up(self.relations, verb)
        suiting = [pair for pair in product(self.seats, repeat=2) if (pair in listed) == wanted]
        for seat in self.seats:
            self.lowering.add_clause(
                [-self.sits[guest, seat], *(self.sits[target, b] for a, b in suiting if a == seat)]
            )
            self.lowering.add_clause(
                [-self.sits[target, seat], *(self.sits[guest, a] for a, b in suiting if b == seat)]
            )


# The family "packing"


def marked_cells(rows, mark, blank):
    """Return the cells of a drawing that have the mark, in reading order."""
    for text in sized(rows, list, 1, 32):
        need(set(sized(text, str, 1, 32)) <= {mark, blank})
    return [(row, column) for row, text in enumerate(rows) for column, symbol in enumerate(text) if symbol == mark]


def from_first_cell(cells):
    """Shift a shape so that its first cell is (0, 0). Shapes that differ only by a shift become equal."""
    first_row, first_column = min(cells)
    return tuple(sorted((row - first_row, column - first_column) for row, column in cells))


def orientations(shape, turn, flip):
    forms = [shape]
    if flip:
        forms.append([(row, -column) for row, column in shape])
    found = set()
    for form in forms:
        for _ in range(4 if turn else 1):
            found.add(from_first_cell(form))
            form = [(column, -row) for row, column in form]
    return frozenset(found)


def placements(forms, open_cells):
    for form, (first_row, first_column) in product(forms, open_cells):
        covered = tuple((first_row + row, first_column + column) for row, column in form)
        if open_cells.issuperset(covered):
            yield covered


class PackingFamily:
    def __init__(self, puzzle):
        _, page, turn, flip, pieces = fields(puzzle, "family page turn flip pieces")
        open_cells = marked_cells(page, mark=".", blank="#")
        need(len({len(row) for row in page}) == 1)
        need(typed(pieces, list))
        counts = {}  # by each piece's orientations, which are equal just if two pieces are alike
        for piece in pieces:
            drawing, count = fields(piece, "shape count")
            shape = sized(marked_cells(drawing, mark="x", blank="."), list, 1, 40)
            forms = orientations(shape, typed(turn, bool), typed(flip, bool))
            need(forms not in counts)
            counts[forms] = integer_between(count, 1, 1024)

        by_piece = {forms: list(placements(forms, set(open_cells))) for forms in counts}
        in_order = sorted(placement for of_piece in by_piece.values() for placement in of_piece)
        self.lowering, self.variables = lowering_that_shows(in_order)
        covering = {cell: [] for cell in open_cells}
        for placement, variable in self.variables.items():
            for cell in placement:
                covering[cell].append(variable)
        for variables in covering.values():
            add_exactly(self.lowering, 1, variables)
        for forms, count in counts.items():
            add_exactly(self.lowering, count, [self.variables[placement] for placement in by_piece[forms]])

    def solution_text(self, true):
        chosen = [placement for placement, variable in self.variables.items() if variable in true]
        return text_of_words("+".join(map(cell_name, placement)) for placement in chosen)


# The family "sudoku"

SYMBOLS = "123456789ABCDEFGHIJKLMNOP"
REGION_LABELS = ascii_uppercase[:25]


def grouped(cells, labels):
    """Return the cells that share each label, in the order of their first cells."""
    groups = {}
    for cell, label in zip(cells, labels, strict=True):
        groups.setdefault(label, []).append(cell)
    return list(groups.values())


def boxes(cells, side, box):
    height, width = (integer_between(length, 1, side) for length in sized(box, list, 2, 2))
    need(height * width == side)
    return grouped(cells, [(row // height, column // width) for row, column in cells])


def regions(cells, side, board):
    need(set(typed(board, str)) <= set(REGION_LABELS))
    groups = grouped(cells, board)
    if len(groups) == 1:
        return []
    need(all(len(group) == side for group in groups))
    return groups


class SudokuFamily:
    def __init__(self, puzzle):
        _, givens, box, boards, diagonals = fields(puzzle, "family givens box boards diagonals")
        side = integer_between(isqrt(len(typed(givens, str))), 4, 25)
        symbols = SYMBOLS[:side]
        need(len(givens) == side * side and set(givens) <= {*symbols, "."})
        need(bool(typed(box, list)) != bool(sized(boards, list, 0, 16)))
        cells = list(product(range(side), repeat=2))

        units = grouped(cells, [row for row, _ in cells])
        units += grouped(cells, [column for _, column in cells])
        if box:
            units += boxes(cells, side, box)
        for board in boards:
            units += regions(cells, side, board)
        if typed(diagonals, bool):
            units.append([(row, row) for row in range(side)])
            units.append([(row, side - 1 - row) for row in range(side)])

        self.lowering, self.holds = lowering_that_shows(product(cells, symbols))
        for cell, given in zip(cells, givens, strict=True):
            add_exactly(self.lowering, 1, [self.holds[cell, symbol] for symbol in symbols])
            if given != ".":
                self.lowering.add_clause([self.holds[cell, given]])
        for unit, symbol in product(units, symbols):
            add_exactly(self.lowering, 1, [self.holds[cell, symbol] for cell in unit])

    def solution_text(self, true):
        return "".join(symbol for (_, symbol), variable in self.holds.items() if variable in true)


# The family "arrows"

HEADINGS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def share_a_side(first, second):
    return abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1


def line_to_edge(head, heading, width, height):
    down, right = look_up(HEADINGS, heading)
    row, column = head[0] + down, head[1] + right
    while 0 <= row < height and 0 <= column < width:
        yield row, column
        row, column = row + down, column + right


def play(blockers):
    """Return the waves, and the arrows that never leave. `blockers` has the arrows in each arrow's way."""
    waves = []
    remaining = set(blockers)
    while wave := sorted(head for head in remaining if remaining.isdisjoint(blockers[head])):
        waves.append(wave)
        remaining.difference_update(wave)
    return waves, sorted(remaining)


class ArrowsFamily:
    """An arrow goes by the cell of its head."""

    def __init__(self, puzzle):
        _, width, height, arrows = fields(puzzle, "family width height arrows")
        grid = cells_by_name(width, height, max_side=64)
        owners = {}  # the arrow on each cell that has one
        lines = {}  # the cells ahead of each arrow
        for arrow in sized(arrows, list, 1, 1000):
            names, heading = fields(arrow, "cells heading")
            cells = read_cells(grid, names)
            need(cells and all(share_a_side(*pair) for pair in pairwise(cells)))
            head = cells[-1]
            for cell in cells:
                need(cell not in owners)
                owners[cell] = head
            lines[head] = list(line_to_edge(head, heading, width, height))
        need(list(lines) == sorted(lines))

        blockers = {head: {owners[cell] for cell in line if cell in owners} for head, line in lines.items()}
        self.waves, stuck = play(blockers)
        self.lowering, leaves = lowering_that_shows(lines)
        for variable in leaves.values():
            self.lowering.add_clause([variable])
        for head in stuck:
            self.lowering.add_clause([-leaves[head]])

    def solution_text(self, _true):
        return " / ".join(" ".join(map(cell_name, wave)) for wave in self.waves)


GAMES = {
    "zip": ZipFamily,
    "seating": SeatingFamily,
    "packing": PackingFamily,
    "sudoku": SudokuFamily,
    "arrows": ArrowsFamily,
}
