"""starcert demo"""

import subprocess
import sys
from argparse import Namespace

import starcert
from starcert_service.api.errors import ServiceError

from .console import WELL

_SERVE = [sys.executable, "-m", "starcert", "serve", "--listen", "127.0.0.1:0", "--log-level", "warning"]
_MEANINGS = {"unique": "exactly one solution", "multiple": "several solutions", "none": "no solution"}
_AMBIGUOUS = "AABB/AABB/CCDD/CCDD"


def _puzzles() -> list[starcert.Puzzle]:
    """The first is drawn at the end."""
    stars = [starcert.StarBattle(board) for board in ("AAAB/AABB/CCDD/CCDD", _AMBIGUOUS, "ABBB/CBBB/DDDD/DDDD")]
    others = ["https://puzz.link/p?slither/3/3/g83077", '{"family": "akari", "grid": [". . .", ". 4 .", ". . ."]}']
    return [
        *stars,
        starcert.Sudoku("123. 3... 2..3 .3.1"),
        starcert.Zip(5, 4, ["A1", "C2", "E1", "B3"], ["A2|B2", "D2|D3"]),
        *(entry for text in others for entry in starcert.parse(text) if isinstance(entry, starcert.Puzzle)),
    ]


def _certified_by_a_server(puzzles: list[starcert.Puzzle]) -> list[starcert.Result]:
    with subprocess.Popen(
        [*_SERVE, "--stop-with-input"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            announcement = server.stdout.readline()
            if not announcement:
                raise ServiceError("the server did not start")
            address = announcement.split()[-1]
            print(f"Started a server on {address}, and asked it to certify {len(puzzles)} puzzles.\n")
            with starcert.connect(address) as client:
                return client.certify_many(puzzles)
        finally:
            assert server.stdin
            server.stdin.close()


def run(args: Namespace) -> int:
    """Certifies puzzles of several families through a server on loopback, and verifies them without it."""
    puzzles = _puzzles()
    results = _certified_by_a_server(puzzles)
    for puzzle, result in zip(puzzles, results):
        if not result.certificate or not starcert.verify(result.certificate, puzzle=puzzle):
            raise ServiceError(f"there is no valid certificate for this puzzle: {puzzle.describe()}")
        print(f"  {puzzle.family.replace('_', ' '):<12} {result.verdict}: {_MEANINGS[result.verdict]}")
    print(f"\nThe server is stopped. All {len(results)} certificates were then verified without it, and are valid.")
    print("This is the first puzzle, with its solution:")
    print(starcert.draw(puzzles[0], results[0].solution or ""))
    print(f"Next, see why the second is broken, and how to mend it:\n  starcert audit {_AMBIGUOUS}")
    return WELL
