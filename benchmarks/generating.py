"""What a kept Star Battle costs, failed attempts included, in plain CP-SAT verdicts on the same puzzles."""

import time
from statistics import mean

from baselines import cp_sat
from measuring import duration, each, one_core, target, targets_heading

import starcert


def _cost(boards: int, tier: str, count: int, at_most: float) -> None:
    start = time.perf_counter()
    book = starcert.generate("star-battle", count, boards=boards, tier=tier, workers=1)
    kept = (time.perf_counter() - start) / len(book)
    plain = mean(each(cp_sat, book))
    what = f"a kept {tier} 8x8, {'one board' if boards == 1 else 'two boards'}: times plain CP-SAT"
    target(what, kept / plain, at_most=at_most, detail=f"{duration(kept)} against {duration(plain)}")


def main() -> None:
    targets_heading()
    with one_core():
        each(cp_sat, starcert.generate("star-battle"))  # loads what both need
        for boards in (2, 1):
            _cost(boards, "Hard", 50, at_most=30)
            _cost(boards, "Expert", 50, at_most=30)
            _cost(boards, "Grandmaster", 15, at_most=300)
