"""Small puzzles of five games at random, each with a brute force that knows nothing of starcert's rules."""

from itertools import permutations, product

from starcert import Arrows, Packing, Seating, Sudoku, Zip

STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def name(place):
    return f"{chr(65 + place[1])}{place[0] + 1}"


def beside(place):
    return [(place[0] + down, place[1] + across) for down, across in STEPS.values()]


def random_zip(chance):
    width, height = chance.randint(2, 4), chance.randint(1, 4)
    places = list(product(range(height), range(width)))
    chosen = chance.sample(places, min(len(places), chance.randint(2, 6)))
    voids = [chosen.pop()] if len(chosen) > 2 and chance.random() < 0.3 else []
    walls = [{a, b} for a in places for b in beside(a) if a < b and b in places and chance.random() < 0.06]
    cells = set(places) - set(voids)

    def paths(path, cells):
        if len(path) == len(cells):
            yield path
        for step in beside(path[-1]):
            if step in cells and step not in path and {step, path[-1]} not in walls:
                yield from paths([*path, step], cells)

    every = list(paths(chosen[:1], cells))
    if every and chance.random() < 0.8:  # or else nearly all would be impossible
        model = chance.choice(every)
        chosen = [model[0], *(place for place in model[1:-1] if chance.random() < 0.25), model[-1]]
    good = [path for path in every if path[-1] == chosen[-1] and [it for it in path if it in chosen] == chosen]
    puzzle = Zip(width, height, map(name, chosen), ["|".join(map(name, wall)) for wall in walls], map(name, voids))
    return puzzle, {" ".join(map(name, path)) for path in good}


def random_sudoku(chance):
    boards = chance.sample(["AAABACBBCCDBCDDD", "AABBAABBCCDDCCDD", "A" * 16, "ABBBAABCADCCDDDC"], chance.randint(0, 2))
    diagonals = chance.random() < 0.2
    givens = "".join(chance.choice("1234") if chance.random() < 0.2 else "." for _ in range(16))
    divisions = [board for board in boards or ["AABBAABBCCDDCCDD"] if "B" in board]
    units = [[cell for cell in range(16) if board[cell] == label] for board in divisions for label in "ABCD"]
    units += [[0, 5, 10, 15], [3, 6, 9, 12]] * diagonals
    grids = [""]
    for _ in range(4):
        rows = list(map("".join, permutations("1234")))
        grids = [grid + row for grid in grids for row in rows if all(row[at] not in grid[at::4] for at in range(4))]
    good = [grid for grid in grids if all(len({grid[cell] for cell in unit}) == 4 for unit in units)]
    fitting = {grid for grid in good if all(given in (".", symbol) for given, symbol in zip(givens, grid))}
    return Sudoku(givens, boards=boards, diagonals=diagonals), fitting


def random_packing(chance):
    width, height = chance.randint(2, 4), chance.randint(2, 4)
    turn, flip = chance.random() < 0.6, chance.random() < 0.5
    free, pieces = set(product(range(height), range(width))), []
    for _ in range(chance.randint(1, 4)):
        piece = chance.sample(sorted(free), min(1, len(free)))
        for _ in range(chance.randint(0, 3) if piece else 0):
            onward = [it for place in piece for it in beside(place) if it in free and it not in piece]
            piece += chance.sample(sorted(free - set(piece)) if chance.random() < 0.1 else onward, min(1, len(onward)))
        free -= set(piece)
        pieces += [piece] if piece else []
    cells = {place for piece in pieces for place in piece}
    if chance.random() < 0.3:
        pieces[0] = [(column, row) for row, column in pieces[0]]

    def ways(piece):
        found = [piece, *[[(row, -column) for row, column in piece]] * flip]
        for _ in range(3 * turn):
            found += [[(column, -row) for row, column in way] for way in found]
        shifts = product(found, range(-4, 8), range(-4, 8))
        moved = {frozenset((row + down, column + across) for row, column in way) for way, down, across in shifts}
        return [way for way in moved if way <= cells]

    divisions = {frozenset(chosen) for chosen in product(*map(ways, pieces)) if frozenset().union(*chosen) == cells}
    page = ["".join("." if (row, column) in cells else "#" for column in range(width)) for row in range(height)]
    shapes = [["".join(".x"[(row, column) in piece] for column in range(4)) for row in range(4)] for piece in pieces]
    texts = {" ".join("+".join(map(name, piece)) for piece in sorted(map(sorted, division))) for division in divisions}
    return Packing(page, shapes, turn, flip), texts


def random_seating(chance):
    seats = ["1", "2", "10"]
    tags = {seat: ["window"] * (seat == "1" or chance.random() < 0.3) for seat in seats}
    near = [list(pair) for pair in product(seats, repeat=2) if chance.random() < 0.5]
    lists = [["Ann", "Bo Li", "Cy"], ["tea", "milk", "jam"]][: chance.randint(1, 2)]
    everyone = [guest for guests in lists for guest in guests]
    wishes = []
    for _ in range(chance.randint(0, 5)):
        guest, other = chance.sample(everyone, 2)
        relation = chance.choice(["at", "with", "near", "near"])
        target = chance.choice([*seats, "window"]) if relation == "at" else other
        wishes.append([guest, chance.choice(["", "not "]) + relation, target])

    def is_met(seat_of, guest, relation, target):
        if relation.startswith("not "):
            return not is_met(seat_of, guest, relation[4:], target)
        if relation == "at":
            return target == seat_of[guest] or target in tags[seat_of[guest]]
        return seat_of[guest] == seat_of[target] if relation == "with" else [seat_of[guest], seat_of[target]] in near

    seatings = [dict(zip(everyone, sum(orders, ()))) for orders in product(permutations(seats), repeat=len(lists))]
    good = [seat_of for seat_of in seatings if all(is_met(seat_of, *wish) for wish in wishes)]
    texts = {" ".join(f'"{g}={s}"' if " " in g else f"{g}={s}" for g, s in seat_of.items()) for seat_of in good}
    return Seating(lists, wishes, tags, {"near": near}), texts


def random_arrows(chance):
    free, arrows = set(product(range(4), range(5))), []
    for _ in range(chance.randint(1, 6)):
        body = [chance.choice(sorted(free))]
        for _ in range(chance.randint(0, 2)):
            body += chance.sample(
                onward := [it for it in beside(body[-1]) if it in free - set(body)], min(1, len(onward))
            )
        free -= set(body)
        arrows.append((body, chance.choice(list(STEPS))))
    puzzle = Arrows(5, 4, [{"cells": list(map(name, body)), "heading": heading} for body, heading in arrows])

    def is_free(body, heading):
        ahead = [(body[-1][0] + n * STEPS[heading][0], body[-1][1] + n * STEPS[heading][1]) for n in range(1, 5)]
        return not any(place in other for place in ahead for other, _ in arrows)

    waves = []
    while wave := [arrow for arrow in arrows if is_free(*arrow)]:
        waves.append(" ".join(name(head) for head in sorted(body[-1] for body, _ in wave)))
        arrows = [arrow for arrow in arrows if arrow not in wave]
    return puzzle, set() if arrows else {" / ".join(waves)}


GAMES = [random_zip, random_sudoku, random_packing, random_seating, random_arrows]
