"""KenKen: no digit comes twice in a row or a column, and each cage's digits make its number by its operation."""

from collections.abc import Mapping
from functools import reduce
from operator import mul

import starcert

SIDE = 4
CAGES = {"A1 A2": "3-", "B1 C1": "6x", "D1 D2": "2/", "B2 B3 A3": "6+", "C2 C3": "3-", "D3 D4": "2-", "A4 B4 C4": "24x"}


def kenken(side: int, cages: Mapping[str, str]) -> starcert.Model:
    """A cage is its cells' names, and a number with one of + - x and /."""
    model = starcert.Model()
    grid = model.integer_grid(side, side, 1, side)
    digit_at = {digit.name: digit for digit in grid.values()}
    model.rule(map(model.different, grid.rows + grid.columns), name="the rule that no line repeats a digit")

    for names, label in cages.items():
        digits = [digit_at[name] for name in names.split()]
        first, last, number = digits[0], digits[-1], int(label[:-1])
        meanings = {
            "+": model.sum(digits) == number,
            "-": abs(first - last) == number,
            "x": reduce(mul, digits).between(number, number),
            "/": (first == last * number) | (last == first * number),
        }
        model.clue(f"the {label} at {first.name}", meanings[label[-1]])

    corners = {names.split()[0]: label for names, label in cages.items()}
    model.lay_out({"regions": [names.split() for names in cages], "corners": corners})
    return model


if __name__ == "__main__":
    puzzle = kenken(SIDE, CAGES)
    result = starcert.certify(puzzle)
    print(result.verdict, starcert.draw(puzzle, result.solution), sep="\n")
