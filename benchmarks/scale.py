"""The gate on books of 100,000 and 1,000,000 different two-board 8x8 puzzles."""

import random
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import mean

import psutil
from baselines import cp_sat
from measuring import STARCERT, duration, each, figure, figures_heading, seconds
from workloads import generated

import starcert


def _rows() -> Iterator[str]:
    """A random walk from each of some sound puzzles, a cell at a time, through unique ones."""
    chance, walkers, seen = random.Random(1), generated(1000, 8, 1, 2), set[str]()
    while True:
        moved = []
        for puzzle in walkers:
            boards, at = list(puzzle.boards), chance.randrange(2)
            cell = near = 0
            while boards[at][cell] == boards[at][near] or puzzle.answer[cell] == "x":
                cell = chance.randrange(64)
                near = (cell + chance.choice((1, -1, 8, -8))) % 64
            boards[at] = boards[at][:cell] + boards[at][near] + boards[at][cell + 1 :]
            moved.append(puzzle.with_boards(boards))
        for index, (puzzle, result) in enumerate(zip(moved, starcert.check_many(moved))):
            if result.verdict == "unique" and not result.warnings and (key := puzzle.canonical_key) not in seen:
                seen.add(key)
                walkers[index] = puzzle
                yield f"puzzle_{len(seen)},8,{','.join(puzzle.boards)},{puzzle.answer},{len(seen) % 500},Medium,True\n"


def _gate(book: Path, workers: int) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the command and its children together."""
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([STARCERT, "book", book, f"--workers={workers}"], stdout=subprocess.DEVNULL) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(it.memory_info().rss for it in [watched, *watched.children(True)]))
            time.sleep(0.1)
    if process.returncode:
        raise SystemExit(f"the gate ended with status {process.returncode}")
    return time.perf_counter() - start, peak / 2**20


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        large, small = Path(folder, "large.csv"), Path(folder, "small.csv")
        with large.open("w") as out:
            out.writelines(islice(_rows(), 1_000_000))
        with large.open() as rows:
            small.write_text("".join(islice(rows, 100_000)))
        plain = 25_000 * mean(each(cp_sat, islice(starcert.iter_read(large), 0, None, 500)))
        (short, _), (long, megabytes), (alone, _) = _gate(small, 2), _gate(large, 2), _gate(large, 1)
        checking = 10 * seconds(lambda: starcert.check_many(starcert.read(small)), 2)
    figures_heading()
    detail = f"{duration(long)} against {duration(plain)}, from 2,000 of them"
    figure("gating 1,000,000: times plain CP-SAT on 25,000", long / plain, detail)
    figure("its peak memory, in MB", megabytes)
    figure("times the time for 100,000", long / short, f"{duration(long)} against {duration(short)}")
    figure("two workers: times as fast as one", alone / long, f"{duration(long)} against {duration(alone)}")
    figure(
        "one worker: times reading and `check_many`",
        alone / checking,
        f"{duration(alone)} against {duration(checking)}",
    )
