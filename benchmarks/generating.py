"""What a kept puzzle costs, failed attempts included: in plain CP-SAT verdicts, and against other generators."""

import shutil
import subprocess
import time
from statistics import mean
from typing import Any

from baselines import cp_sat
from measuring import duration, each, figure, figures_heading, one_core, seconds

import starcert

_COUNT = 100
# Each peer's command, as Debian names it, and the nearest that starcert has to its settings.
_PEERS: dict[str, tuple[str, dict[str, Any]]] = {
    "a Medium Sudoku": (
        f"qqwing --generate {_COUNT} --difficulty intermediate",
        {"family": "sudoku", "tier": "Medium"},
    ),
    "a Hard Sudoku": (f"sgt-solo --generate {_COUNT} 3x3da", {"family": "sudoku", "tier": "Hard"}),
    "a 10x10 Takuzu": (f"sgt-unruly --generate {_COUNT} 10x10de", {"family": "takuzu", "size": 10}),
}


def _race(what: str, command: list[str], options: dict[str, Any]) -> None:
    ours = seconds(lambda: starcert.generate(count=_COUNT, workers=1, **options)) / _COUNT
    theirs = seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), 1) / _COUNT
    figure(f"{what}: times as fast as {command[0]}", theirs / ours, f"{duration(ours)} against {duration(theirs)}")


def _cost(boards: int, tier: str, count: int) -> None:
    start = time.perf_counter()
    book = starcert.generate("star-battle", count, boards=boards, tier=tier, workers=1)
    kept = (time.perf_counter() - start) / len(book)
    plain = mean(each(cp_sat, book))
    what = f"a kept {tier} 8x8, {'one board' if boards == 1 else 'two boards'}: times plain CP-SAT"
    figure(what, kept / plain, f"{duration(kept)} against {duration(plain)}")


def main() -> None:
    figures_heading()
    with one_core():
        each(cp_sat, starcert.generate("star-battle"))  # loads what both need
        for boards in (2, 1):
            _cost(boards, "Hard", 50)
            _cost(boards, "Expert", 50)
            _cost(boards, "Grandmaster", 15)
        for what, (command, options) in _PEERS.items():
            if shutil.which(command.split()[0]):
                _race(what, command.split(), options)
