"""A Tango and Takuzu generator built on starcert: plant a solution, then strike out every clue that isn't needed.

python clients/examples/generate_tango.py --size 6 --signs 8 --count 5 > tango.txt
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

import starcert


def generate(
    client: starcert.Client, size: int, signs: int, distinct_lines: bool, seed: int
) -> Iterator[starcert.Takuzu]:
    """Unique puzzles, without end; the same ones for the same seed."""
    chance = random.Random(seed)
    empty = starcert.Takuzu("." * size * size, distinct_lines=distinct_lines)
    names = empty.cell_names(range(empty.cells))
    pairs = [(cell, cell + 1) for cell in range(empty.cells) if (cell + 1) % size]
    pairs += [(cell, cell + size) for cell in range(empty.cells - size)]
    for number in count(1):
        (solution,) = client.sample(empty, 1, chance.getrandbits(32))
        chosen = []
        for a, b in chance.sample(pairs, signs):
            sign = "=" if solution[a] == solution[b] else "x"
            chosen.append(f"{names[a]}{sign}{names[b]}")
        puzzle = starcert.Takuzu(solution, chosen, distinct_lines, f"{size}x{size}-{seed}-{number}", solution)
        for cell in chance.sample(range(empty.cells), empty.cells):
            sparser = puzzle.with_givens(puzzle.givens[:cell] + "?" + puzzle.givens[cell + 1 :])
            if client.check(sparser).verdict == "unique":
                puzzle = sparser
        yield puzzle


def main() -> None:
    parser = argparse.ArgumentParser(description="Prints unique puzzles that need every given.")
    for name, default in {"size": 6, "signs": 8, "count": 5, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
    parser.add_argument("--distinct-lines", action="store_true")
    parser.add_argument("--server", metavar="HOST:PORT", help="ask this server, and not the embedded library")
    args = parser.parse_args()
    with starcert.connect(args.server) if args.server else starcert.Client() as client:
        puzzles = generate(client, args.size, args.signs, args.distinct_lines, args.seed)
        print(starcert.convert(islice(puzzles, args.count), "text"), end="")


if __name__ == "__main__":
    main()
