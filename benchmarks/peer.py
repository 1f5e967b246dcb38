"""check_many against puzzlekit, which reads one board and finds one solution without asking if it is the only one."""

import json
import subprocess

from measuring import duration, heading, number, one_core, row, seconds
from workloads import as_book, workload

import starcert

WORKLOADS = ("8x8, one board", "10x10, two stars", "14x14, three stars")
MOST = 100  # puzzles of each

# Run by the other interpreter: puzzlekit's dependencies stay out of ours.
_SOLVE = """
import json, sys, time, puzzlekit
def solve(text):
    found = puzzlekit.solve(text, "starbattle", solver_options={"num_search_workers": 1})
    return "".join(mark for line in found.sol_grid.matrix for mark in line)
texts = json.load(sys.stdin)
solve(texts[0])
start = time.perf_counter()
answers = [solve(text) for text in texts]
json.dump([time.perf_counter() - start, answers], sys.stdout)
"""


def _as_puzzlekit_text(puzzle: starcert.StarBattle) -> str:
    size, (board,) = puzzle.size, puzzle.boards
    lines = [" ".join(str(ord(label)) for label in board[at : at + size]) for at in range(0, len(board), size)]
    return "\n".join([f"{size} {size} {puzzle.stars}", *lines])


def _race(name: str, python: str) -> None:
    puzzles = workload(name)[:MOST]
    book, texts = as_book(puzzles), [_as_puzzlekit_text(it) for it in puzzles]
    mine = seconds(lambda: starcert.check_many(starcert.parse(book)), 0.5)
    theirs, answers = json.loads(subprocess.check_output([python, "-c", _SOLVE], input=json.dumps(texts), text=True))
    if [answer.replace("-", ".") for answer in answers] != [it.solution for it in starcert.check_many(puzzles)]:
        raise SystemExit(f"puzzlekit's solutions of {name} differ from starcert's")
    row(name, len(puzzles), duration(mine / len(puzzles)), duration(theirs / len(puzzles)), number(theirs / mine))


def main(python: str | None) -> None:
    if not python:
        raise SystemExit("peer needs --python, an interpreter in whose environment puzzlekit is installed")
    heading("Workload", "Puzzles", "starcert", "puzzlekit", "Times as fast")
    with one_core():
        for name in WORKLOADS:
            _race(name, python)
