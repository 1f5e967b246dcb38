"""The usual tables, as seats with tags and relations. Seats are numbered from 1."""

from collections.abc import Callable
from itertools import product

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.words import shown

Tags = dict[str, list[str]]
Relations = dict[str, list[list[str]]]


def table(kind: object, size: int) -> tuple[Tags, Relations]:
    """A `row`, a `round` table, or two `facing` sides, of which the first has the first half of the seats."""
    half = size // 2
    tests: dict[str, Callable[[int, int], bool]]
    if kind == "row":
        ends = [0, size - 1]
        tests = {
            "beside": lambda a, b: abs(a - b) == 1,
            "left of": lambda a, b: a < b,
            "right of": lambda a, b: a > b,
            "just left of": lambda a, b: a + 1 == b,
            "just right of": lambda a, b: a == b + 1,
        }
    elif kind == "round":
        ends = []
        tests = {"beside": lambda a, b: (a - b) % size in (1, size - 1)}
        if size % 2 == 0:
            tests["across"] = lambda a, b: abs(a - b) == half
    elif kind == "facing" and size % 2 == 0:
        ends = [0, half - 1, half, size - 1]
        tests = {
            "beside": lambda a, b: abs(a - b) == 1 and a // half == b // half,
            "across": lambda a, b: abs(a - b) == half,
        }
    else:
        raise InvalidPuzzle(
            f"a table is row, round, or facing with an even number of seats; not {shown(kind)}", "table"
        )
    pairs = [(a, b) for a, b in product(range(size), repeat=2) if a != b]
    relations = {name: [[str(a + 1), str(b + 1)] for a, b in pairs if test(a, b)] for name, test in tests.items()}
    return {str(seat + 1): ["end"] if seat in ends else [] for seat in range(size)}, relations
