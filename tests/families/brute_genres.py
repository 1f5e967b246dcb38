"""Brute-force solvers for the genres and Sudoku's variants, written from the rules alone, and makers of small boards.

A solver takes a record and yields each solution as its true literals. `dropped` names a rule to ignore, for controls.
"""

from collections import Counter
from functools import cache
from itertools import combinations, groupby, pairwise, permutations, product

STEPS = {"n": (-1, 0), "s": (1, 0), "w": (0, -1), "e": (0, 1)}


def name(cell):
    return f"{chr(ord('A') + cell[1])}{cell[0] + 1}"


def cell_named(text):
    return int(text[1:]) - 1, ord(text[0]) - ord("A")


def names(cells):
    return [name(cell) for cell in cells]


def cells_of(height, width):
    return list(product(range(height), range(width)))


def read(rows):
    return {(row, column): word for row, line in enumerate(rows) for column, word in enumerate(line.split())}


def size(grid):
    row, column = max(grid)
    return row + 1, column + 1


def rows_of(words, height, width):
    return [" ".join(str(words.get((row, column), ".")) for column in range(width)) for row in range(height)]


def moved(cell, step, times=1):
    return cell[0] + step[0] * times, cell[1] + step[1] * times


def beside(cell):
    return {moved(cell, step) for step in STEPS.values()}


def ray(cell, step, within):
    found = []
    while (cell := moved(cell, step)) in within:
        found.append(cell)
    return found


def pieces(cells, neighbours=beside):
    left, found = set(cells), []
    while left:
        piece = [min(left)]
        left.remove(piece[0])
        for cell in piece:
            reached = left & neighbours(cell)
            left -= reached
            piece.extend(reached)
        found.append(set(piece))
    return found


def connected(cells, neighbours=beside):
    return len(pieces(cells, neighbours)) <= 1


def joined(cells, pairs):
    return connected(cells, lambda cell: {other for pair in pairs if cell in pair for other in pair})


def subsets(cells):
    return (set(chosen) for count in range(len(cells) + 1) for chosen in combinations(cells, count))


def touching(cells):
    return any(beside(cell) & cells for cell in cells)


def has_block(cells):
    return any({(row + 1, column), (row, column + 1), (row + 1, column + 1)} <= cells for row, column in cells)


def regions_of(labels):
    return [{cell for cell in labels if labels[cell] == label} for label in sorted(set(labels.values()))]


def numbers(grid):
    return {cell: int(word) for cell, word in grid.items() if word.isdigit()}


@cache
def loops(height, width, several=False):
    """Every loop on a lattice of points, as pairs of points. Each is the outline of some set of the lattice's faces."""
    found = []
    for faces in subsets(cells_of(height - 1, width - 1)):
        edges = set()
        for row, column in faces:
            first, second, third, last = (row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)
            edges ^= {(first, second), (first, third), (second, last), (third, last)}
        degrees = Counter(point for edge in edges for point in edge)
        if set(degrees.values()) == {2} and (several or joined(degrees, edges)):
            found.append(frozenset(edges))
    return found


def points(loop):
    return {point for edge in loop for point in edge}


def step_names(loop):
    return [f"{name(first)}-{name(second)}" for first, second in loop]


@cache
def sparse_shadings(height, width, dropped=None):
    """Shaded cells that don't touch, and leave the rest in one piece."""
    cells = cells_of(height, width)
    return [
        shaded
        for shaded in subsets(cells)
        if (dropped == "apart" or not touching(shaded)) and (dropped == "connected" or connected(set(cells) - shaded))
    ]


def akari(record, dropped=None):
    grid = read(record["grid"])
    white = {cell for cell in grid if grid[cell] == "."}
    sees = {cell: {seen for step in STEPS.values() for seen in ray(cell, step, white)} for cell in white}
    clues = numbers(grid)
    for lamps in subsets(white):
        if (
            (dropped == "unseen" or not any(sees[lamp] & lamps for lamp in lamps))
            and (dropped == "lit" or all(cell in lamps or sees[cell] & lamps for cell in white))
            and all(len(beside(cell) & lamps) == number for cell, number in clues.items())
        ):
            yield names(lamps)


def bridge_spans(grid):
    water = {cell for cell in grid if grid[cell] == "."}
    spans = {}
    for island, direction in product(sorted(set(grid) - water), "es"):
        span = ray(island, STEPS[direction], water)
        if (end := moved(island, STEPS[direction], len(span) + 1)) in grid:
            spans[island, end] = set(span)
    return spans


def hashi(record, dropped=None):
    grid = read(record["grid"])
    spans, clues = bridge_spans(grid), numbers(grid)
    for counts in product(range(3), repeat=len(spans)):
        built = {pair: count for pair, count in zip(spans, counts) if count}
        if (
            all(sum(built[pair] for pair in built if cell in pair) == number for cell, number in clues.items())
            and (dropped == "crossing" or not any(spans[one] & spans[other] for one, other in combinations(built, 2)))
            and (dropped == "connected" or joined([cell for cell in grid if grid[cell] != "."], built))
        ):
            yield [f"{pair}={count}" for pair, count in zip(step_names(spans), counts)]


def crosses_two_borders(labels, shaded):
    clear = set(labels) - shaded
    stretches = ([cell, *ray(cell, STEPS[direction], clear)] for cell in clear for direction in "es")
    return any(sum(labels[one] != labels[other] for one, other in pairwise(stretch)) > 1 for stretch in stretches)


def heyawake(record, dropped=None):
    labels, clues = read(record["regions"]), numbers(read(record["grid"]))
    for shaded in sparse_shadings(*size(labels), dropped):
        counts = Counter(labels[cell] for cell in shaded)
        if all(counts[labels[cell]] == number for cell, number in clues.items()) and (
            dropped == "borders" or not crosses_two_borders(labels, shaded)
        ):
            yield names(shaded)


def hitori(record, dropped=None):
    grid = read(record["grid"])
    twins = [
        {one, other}
        for one, other in combinations(grid, 2)
        if grid[one] == grid[other] and (one[0] == other[0] or one[1] == other[1])
    ]
    for shaded in sparse_shadings(*size(grid), dropped):
        if all(pair & shaded for pair in twins):
            yield names(shaded)


def kakuro(record, dropped=None):
    grid = read(record["grid"])
    white = [cell for cell in grid if grid[cell] == "."]
    runs = [
        (ray(cell, STEPS[direction], white), total if dropped != "sums" else "")
        for cell in grid
        if cell not in white
        for direction, total in zip("se", grid[cell].replace("#", ",").split(","))
    ]

    def fits(digits, run, total):
        placed = [digits[cell] for cell in run if cell in digits]
        distinct = dropped == "distinct" or len(set(placed)) == len(placed)
        return distinct and (not total or len(placed) < len(run) or sum(placed) == int(total))

    def fill(digits):
        if len(digits) == len(white):
            yield [f"{name(cell)}={digit}" for cell, digit in digits.items()]
            return
        cell = white[len(digits)]
        for digit in range(1, 10):
            longer = {**digits, cell: digit}
            if all(fits(longer, run, total) for run, total in runs if cell in run):
                yield from fill(longer)

    return fill({})


def shape(cells):
    """The distances between a tetromino's cells, which tell the five shapes apart, whatever the turn or mirror."""
    return sorted((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 for one, other in combinations(cells, 2))


def lits(record, dropped=None):
    regions = regions_of(read(record["regions"]))
    choices = [[set(four) for four in combinations(region, 4) if connected(four)] for region in regions]
    for chosen in product(*choices):
        shaded = set().union(*chosen)
        alike = (one | other for one, other in combinations(chosen, 2) if shape(one) == shape(other))
        if (
            (dropped == "block" or not has_block(shaded))
            and (dropped == "connected" or connected(shaded))
            and (dropped == "shapes" or not any(connected(pair) for pair in alike))
        ):
            yield names(shaded)


def pearl_fits(loop, cell, colour, dropped=None):
    def arms(point):
        return [other for other in beside(point) if (point, other) in loop or (other, point) in loop]

    def straight(point):
        one, other = arms(point)
        return one[0] == other[0] or one[1] == other[1]

    if not arms(cell):
        return False
    straight_arms = all(straight(arm) for arm in arms(cell))
    if colour == "w":
        return straight(cell) and (dropped == "turn" or not straight_arms)
    return not straight(cell) and (dropped == "arms" or straight_arms)


def masyu(record, dropped=None):
    grid = read(record["grid"])
    for loop in loops(*size(grid), dropped == "one loop"):
        if all(pearl_fits(loop, cell, colour, dropped) for cell, colour in grid.items() if colour != "."):
            yield step_names(loop)


def runs_of(line):
    return [len(list(run)) for shaded, run in groupby(line) if shaded]


def nonogram(record, dropped=None):
    def fits(line, clue):
        if clue is None:
            return True
        if dropped == "gaps":
            return sum(line) == sum(clue)
        return sorted(runs_of(line)) == sorted(clue) if dropped == "order" else runs_of(line) == clue

    lines = list(product((0, 1), repeat=len(record["column_runs"])))
    for rows in product(*([line for line in lines if fits(line, clue)] for clue in record["row_runs"])):
        if all(map(fits, zip(*rows), record["column_runs"])):
            yield names(cell for cell in cells_of(len(rows), len(rows[0])) if rows[cell[0]][cell[1]])


@cache
def seas(height, width, dropped=None):
    cells = cells_of(height, width)
    return [
        (sea, pieces(set(cells) - sea))
        for sea in subsets(cells)
        if (dropped == "block" or not has_block(sea)) and (dropped == "connected" or connected(sea))
    ]


def has_its_clue(grid, area, dropped=None):
    clues = [grid[cell] for cell in area if grid[cell] != "."]
    if dropped == "a clue each" and not clues:
        return True
    return len(clues) == 1 and (dropped == "area" or clues[0] in ("?", str(len(area))))


def nurikabe(record, dropped=None):
    grid = read(record["grid"])
    for sea, islands in seas(*size(grid), dropped):
        if all(grid[cell] == "." for cell in sea) and all(has_its_clue(grid, island) for island in islands):
            yield names(sea)


def rectangles_at_first(free):
    top, left = min(free)
    spans = (set(product(range(top, bottom + 1), range(left, right + 1))) for bottom, right in sorted(free))
    return [rectangle for rectangle in spans if rectangle and rectangle <= free]


def shikaku(record, dropped=None):
    grid = read(record["grid"])

    def divide(free, borders):
        if not free:
            yield borders
            return
        for rectangle in rectangles_at_first(free):
            if has_its_clue(grid, rectangle, dropped):
                rest = free - rectangle
                sides = ["|".join(names(sorted((cell, other)))) for cell in rectangle for other in beside(cell) & rest]
                yield from divide(rest, borders + sides)

    return divide(set(grid), [])


def sides_of(cell):
    row, column = cell
    return {
        "n": (cell, (row, column + 1)),
        "w": (cell, (row + 1, column)),
        "s": ((row + 1, column), (row + 1, column + 1)),
        "e": ((row, column + 1), (row + 1, column + 1)),
    }


def slitherlink(record, dropped=None):
    grid = read(record["grid"])
    height, width = size(grid)
    side_names = {}
    for cell in grid:
        for direction, side in sides_of(cell).items():
            other = moved(cell, STEPS[direction])
            side_names.setdefault(side, f"{name(cell)}|{name(other) if other in grid else direction}")
    clues = [(set(sides_of(cell).values()), number) for cell, number in numbers(grid).items()]
    for loop in loops(height + 1, width + 1, dropped == "one loop"):
        if dropped == "numbers" or all(len(sides & loop) == number for sides, number in clues):
            yield [side_names[side] for side in loop]


def yajilin(record, dropped=None):
    grid = read(record["grid"])
    empty = {cell for cell in grid if grid[cell] == "."}
    arrows = [(ray(cell, STEPS[word[-1]], grid), int(word[:-1])) for cell, word in grid.items() if word[-1] in STEPS]
    for loop in loops(*size(grid), dropped == "one loop"):
        shaded = empty - points(loop)
        if (
            points(loop) <= empty
            and (dropped == "apart" or not touching(shaded))
            and all(len(shaded.intersection(line)) == number for line, number in arrows)
        ):
            yield step_names(loop) + names(shaded)


@cache
def latin_squares():
    squares = [()]
    for _ in range(4):
        squares = [
            (*rows, row)
            for rows in squares
            for row in permutations(range(1, 5))
            if all(digit != above for earlier in rows for digit, above in zip(row, earlier))
        ]
    return [{cell: rows[cell[0]][cell[1]] for cell in cells_of(4, 4)} for rows in squares]


@cache
def pairs_apart(*distances):
    return [
        (one, other)
        for one, other in combinations(cells_of(4, 4), 2)
        if tuple(sorted((abs(one[0] - other[0]), abs(one[1] - other[1])))) in distances
    ]


def dot_fits(digits, colour):
    low, high = sorted(digits)
    return high == (low + 1 if colour == "white" else 2 * low)


def variant_holds(square, key, value):
    def at(cells):
        return [square[cell_named(cell)] for cell in cells]

    match key:
        case "cages":
            filled = [(at(cage["cells"]), cage.get("sum")) for cage in value]
            return all(len(set(digits)) == len(digits) and total in (None, sum(digits)) for digits, total in filled)
        case "thermos":
            return all(low < high for thermo in value for low, high in pairwise(at(thermo)))
        case "arrows":
            return all(sum(at(arrow[:1])) == sum(at(arrow[1:])) for arrow in value)
        case "dots":
            return all(dot_fits(at(dot["cells"]), dot["colour"]) for dot in value)
        case "antiknight":
            return all(square[one] != square[other] for one, other in pairs_apart((1, 2)))
        case "antiking":
            return all(square[one] != square[other] for one, other in pairs_apart((0, 1), (1, 1)))
        case "nonconsecutive":
            return all(abs(square[one] - square[other]) != 1 for one, other in pairs_apart((0, 1)))
        case "diagonals":
            return len({square[i, i] for i in range(4)}) == len({square[i, 3 - i] for i in range(4)}) == 4


VARIANTS = ("cages", "thermos", "arrows", "dots", "antiknight", "antiking", "nonconsecutive", "diagonals")
BOXES = "AABBAABBCCDDCCDD"


@cache
def boxed_squares(board):
    return [square for square in latin_squares() if len(set(zip(board, square.values()))) == 16]


def sudoku(record, dropped=None):
    (board,) = record.get("boards") or [BOXES]
    for square in boxed_squares(board):
        if all(given in (".", str(digit)) for given, digit in zip(record["givens"], square.values())) and all(
            variant_holds(square, key, record[key]) for key in VARIANTS if record.get(key) and key != dropped
        ):
            yield [f"{name(cell)}={digit}" for cell, digit in square.items()]


def slipped(rng, number, least=0, most=99):
    """The planted number, or now and then one beside it."""
    return min(most, max(least, number + rng.choice((-1, 1)))) if rng.random() < 0.06 else number


def small_size(rng):
    return rng.choice([(1, 4), (4, 1), (2, 3), (3, 3), (3, 3), (3, 4), (3, 4), (4, 3), (4, 3), (2, 5)])


def random_rectangles(rng, height, width):
    free, found = set(cells_of(height, width)), []
    while free:
        found.append(rng.choice([rectangle for rectangle in rectangles_at_first(free) if len(rectangle) <= 6]))
        free -= found[-1]
    return found


def random_regions(rng, height, width, count):
    cells = cells_of(height, width)
    labels = {cell: label for label, cell in enumerate(rng.sample(cells, count))}
    while len(labels) < len(cells):
        cell = rng.choice([cell for cell in cells if cell not in labels and beside(cell) & set(labels)])
        labels[cell] = labels[rng.choice(sorted(beside(cell) & set(labels)))]
    return labels


def area_clues(rng, areas):
    return {rng.choice(sorted(area)): "?" if rng.random() < 0.3 else slipped(rng, len(area), 1) for area in areas}


def make_akari(rng):
    height, width = small_size(rng)
    walls = dict.fromkeys(rng.sample(cells_of(height, width), rng.randint(1, 3)), "#")
    lamps = {
        cell_named(lamp) for lamp in rng.choice(sorted(map(sorted, akari({"grid": rows_of(walls, height, width)}))))
    }
    clues = {cell: slipped(rng, len(beside(cell) & lamps), most=4) for cell in walls if rng.random() < 0.7}
    return {"grid": rows_of(walls | clues, height, width)}


def make_hashi(rng):
    height, width = rng.choice([(3, 3), (3, 4), (4, 3), (4, 4)])
    while True:
        islands = rng.sample(cells_of(height, width), rng.randint(3, 7))
        spans = bridge_spans(read(rows_of(dict.fromkeys(islands, "?"), height, width)))
        if len(spans) <= 7 and joined(islands, spans):
            break
    counts = {pair: rng.choice((0, 1, 1, 1, 2, 2)) for pair in spans}
    totals = {island: sum(counts[pair] for pair in spans if island in pair) for island in islands}
    clues = {island: total if rng.random() < 0.7 else "?" for island, total in totals.items()}
    return {"grid": rows_of(clues, height, width)}


def make_heyawake(rng):
    height, width = small_size(rng)
    if rng.random() < 0.6:
        labels = {cell: label for label, room in enumerate(random_rectangles(rng, height, width)) for cell in room}
    else:
        labels = random_regions(rng, height, width, rng.randint(2, 4))
    shadings = sparse_shadings(height, width)
    shaded = rng.choice([shaded for shaded in shadings if not crosses_two_borders(labels, shaded)] or shadings)
    clues = {min(room): slipped(rng, len(room & shaded)) for room in regions_of(labels) if rng.random() < 0.6}
    return {"regions": rows_of(labels, height, width), "grid": rows_of(clues, height, width)}


def make_hitori(rng):
    height, width = small_size(rng)
    side = max(height, width)
    shaded = rng.choice(sparse_shadings(height, width))
    words = {
        cell: rng.randint(1, side) if cell in shaded or rng.random() < 0.15 else sum(cell) % side + 1
        for cell in cells_of(height, width)
    }
    return {"grid": rows_of(words, height, width)}


def make_kakuro(rng):
    height, width = rng.choice([(3, 3), (3, 4), (4, 3), (4, 4)])
    inner = list(product(range(1, height), range(1, width)))
    digits = {}
    for cell in rng.sample(inner, min(len(inner), rng.randint(3, 6))):
        taken = {digit for other, digit in digits.items() if other[0] == cell[0] or other[1] == cell[1]}
        digits[cell] = rng.choice([digit for digit in range(1, 10) if digit not in taken])
    words = {}
    for cell in cells_of(height, width):
        if cell not in digits:
            totals = [sum(digits[other] for other in ray(cell, STEPS[direction], digits)) for direction in "se"]
            word = ",".join(str(slipped(rng, total, 1)) if total and rng.random() < 0.9 else "" for total in totals)
            words[cell] = "#" if word == "," else word
    return {"grid": rows_of(words, height, width)}


def make_lits(rng):
    height, width, count = rng.choice([(3, 4, 2), (4, 3, 2), (4, 4, 2), (4, 4, 3), (4, 5, 4), (5, 4, 4), (2, 5, 2)])
    while True:
        labels = random_regions(rng, height, width, count)
        if min(Counter(labels.values()).values()) >= 4:
            return {"regions": rows_of(labels, height, width)}


def make_masyu(rng):
    height, width = rng.choice([(3, 3), (3, 4), (4, 3), (4, 4), (4, 4), (3, 5), (5, 3)])
    loop = rng.choice(loops(height, width))
    pearls = {
        cell: colour
        for cell, colour in product(cells_of(height, width), "wb")
        if rng.random() < (0.6 if pearl_fits(loop, cell, colour) else 0.01)
    }
    return {"grid": rows_of(pearls, height, width)}


def make_nonogram(rng):
    height, width = rng.choice([(1, 5), (3, 3), (3, 4), (4, 3), (4, 4), (3, 5)])
    rows = [[rng.random() < 0.5 for _ in range(width)] for _ in range(height)]
    unclued = rng.choice((0, 0, 0.25))

    def clues(lines):
        return [None if rng.random() < unclued else runs_of(line)[:: rng.choice([1] * 9 + [-1])] for line in lines]

    return {"row_runs": clues(rows), "column_runs": clues(zip(*rows))}


def make_nurikabe(rng):
    height, width = small_size(rng)
    islands = rng.choice([islands for _, islands in seas(height, width) if islands])
    if rng.random() < 0.3:
        islands = rng.sample(random_rectangles(rng, height, width), 1) + islands[1:]
    return {"grid": rows_of(area_clues(rng, islands), height, width)}


def make_shikaku(rng):
    height, width = rng.choice([(1, 5), (3, 3), (3, 4), (4, 3), (4, 4)])
    return {"grid": rows_of(area_clues(rng, random_rectangles(rng, height, width)), height, width)}


def make_slitherlink(rng):
    height, width = rng.choice([(1, 3), (2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (2, 4)])
    loop = rng.choice(loops(height + 1, width + 1))
    clues = {
        cell: slipped(rng, len(loop.intersection(sides_of(cell).values())), most=4)
        for cell in cells_of(height, width)
        if rng.random() < 0.5
    }
    return {"grid": rows_of(clues, height, width)}


def make_yajilin(rng):
    height, width = rng.choice([(3, 3), (3, 4), (4, 3), (4, 4), (4, 4), (3, 5), (5, 3)])
    cells = cells_of(height, width)
    on_loop = rng.choice([points(loop) for loop in loops(height, width) if len(loop) >= len(cells) - 5])
    rest = [cell for cell in cells if cell not in on_loop]
    shaded = set()
    for cell in rest:
        if rng.random() < 0.6 and not beside(cell) & shaded:
            shaded.add(cell)
    clues = {}
    for cell in rest:
        if cell not in shaded:
            direction = rng.choice("nswe")
            count = slipped(rng, len(shaded.intersection(ray(cell, STEPS[direction], cells))))
            clues[cell] = "?" if rng.random() < 0.25 else f"{count}{direction}"
    return {"grid": rows_of(clues, height, width)}


def random_path(rng, length):
    path = [rng.choice(cells_of(4, 4))]
    while len(path) < length:
        path.append(rng.choice(sorted(beside(path[-1]).intersection(cells_of(4, 4)) - set(path))))
    return names(path)


def random_mark(rng, key):
    path = random_path(rng, 2 if key == "dots" else rng.randint(2, 3))
    if key == "cages":
        return {"cells": path, "sum": rng.randint(3, 9)} if rng.random() < 0.7 else {"cells": path}
    return {"cells": path, "colour": rng.choice(("white", "black"))} if key == "dots" else path


def make_sudoku(rng):
    board = rng.choice([BOXES] * 3 + ["AAABCABBCCDBCDDD", "AAAABBBBCCCCDDDD"])
    square = rng.choice(boxed_squares(board))
    record = {"givens": "".join(str(digit) if rng.random() < 0.12 else "." for digit in square.values())}
    if board != BOXES:
        record["boards"] = [board]
    for key in rng.sample(VARIANTS[:4], rng.randint(1, 3)):
        marks = [random_mark(rng, key) for _ in range(20)]
        planted = [mark for mark in marks if rng.random() < 0.03 or variant_holds(square, key, [mark])]
        record[key] = planted[: 1 if key == "cages" else 2]
    for key in VARIANTS[4:]:
        if rng.random() < (0.7 if variant_holds(square, key, True) else 0.15):
            record[key] = True
    return record


GENRES = {
    "akari": (akari, make_akari, ("lit", "unseen")),
    "hashi": (hashi, make_hashi, ("crossing", "connected")),
    "heyawake": (heyawake, make_heyawake, ("borders", "connected", "apart")),
    "hitori": (hitori, make_hitori, ("apart", "connected")),
    "kakuro": (kakuro, make_kakuro, ("distinct", "sums")),
    "lits": (lits, make_lits, ("shapes", "block", "connected")),
    "masyu": (masyu, make_masyu, ("turn", "arms", "one loop")),
    "nonogram": (nonogram, make_nonogram, ("order", "gaps")),
    "nurikabe": (nurikabe, make_nurikabe, ("block", "connected")),
    "shikaku": (shikaku, make_shikaku, ("area", "a clue each")),
    "slitherlink": (slitherlink, make_slitherlink, ("one loop", "numbers")),
    "yajilin": (yajilin, make_yajilin, ("apart", "one loop")),
    "sudoku": (sudoku, make_sudoku, VARIANTS),
}
CONTROLS = [(family, rule) for family, (_, _, rules) in GENRES.items() for rule in rules]


def make(family, rng):
    return {"family": family, **GENRES[family][1](rng)}


def solve(record, dropped=None):
    """All solutions, each a frozenset of literals, that agree with the record's `givens`."""
    solver = GENRES[record["family"]][0]
    givens = [] if record["family"] == "sudoku" else record.get("givens", [])
    return {
        solution
        for solution in map(frozenset, solver(record, dropped))
        if all((given.lstrip("!") in solution) != given.startswith("!") for given in givens)
    }
