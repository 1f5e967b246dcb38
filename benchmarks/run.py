"""Runs the benchmarks and prints Markdown tables. Every figure is a ratio within this one run."""

import argparse
from importlib import import_module

from workloads import CORPUS

USUAL = ["speed", "arrays", "paths", "features", "games", "rules", "generating", "sweeping", "screenshots"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(USUAL)} (the default), scale, load, greedy or peer"
    )
    parser.add_argument("--plot", metavar="FILE", help="speed: draw the results")
    parser.add_argument("--minutes", type=float, default=5, help="load: how long to go on")
    parser.add_argument("--python", help="peer: an interpreter that has puzzlekit")
    parser.add_argument("--tdoku", metavar="FILE", help="arrays: tdoku as a shared library")
    args = parser.parse_args()
    arguments = {"speed": [args.plot], "arrays": [args.tdoku], "load": [args.minutes], "peer": [args.python]}
    if unknown := set(args.parts) - {*USUAL, "scale", "greedy", *arguments}:
        parser.error(f"there is no part called {unknown.pop()}")
    print("Published puzzles." if CORPUS.is_dir() else "No corpus (set STARCERT_CORPUS): seeded stand-ins.")
    for part in args.parts or USUAL:
        import_module(part).main(*arguments.get(part, []))


if __name__ == "__main__":
    main()
