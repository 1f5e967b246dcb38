"""Certifies puzzles of several families through a server on loopback, and verifies the certificates without it."""

import subprocess
import sys
from pathlib import Path

import starcert

EXAMPLES = Path(__file__).parents[2] / "examples"
SERVE = [sys.executable, "-m", "starcert", "serve", "--listen", "127.0.0.1:0", "--log-level", "warning"]
MEANINGS = {"unique": "exactly one solution", "multiple": "several solutions", "none": "no solution"}
NEXT_STEPS = """Next, run `source .venv/bin/activate`, and see why the ambiguous puzzle is broken:
  starcert audit examples/demo.csv --name ambiguous"""


def read(name: str) -> list[starcert.Puzzle]:
    return [entry for entry in starcert.read(EXAMPLES / name) if isinstance(entry, starcert.Puzzle)]


def certified_by_a_server(puzzles: list[starcert.Puzzle]) -> list[starcert.Result]:
    with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            announcement = server.stdout.readline()
            if not announcement:
                sys.exit("the server did not start")
            address = announcement.split()[-1]
            print(f"Started a server on {address}, and asked it to certify {len(puzzles)} puzzles.\n")
            with starcert.connect(address) as client:
                return client.certify_many(puzzles)
        finally:
            server.terminate()


def main() -> None:
    puzzles = [*read("demo.csv"), read("tango.txt")[0], *read("games.jsonl")]
    results = certified_by_a_server(puzzles)
    for puzzle, result in zip(puzzles, results):
        assert result.certificate
        verification = starcert.verify(result.certificate, puzzle=puzzle)
        if not verification.valid:
            sys.exit(f"the certificate of {puzzle.name} is not valid: {verification.reason}")
        print(f"  {puzzle.name:<11} {puzzle.family.replace('_', ' '):<12} {result.verdict}: {MEANINGS[result.verdict]}")
    print(f"\nThe server is stopped. All {len(results)} certificates were then verified without it, and are valid.")
    print("This is the sound puzzle, whose two boards share one solution:")
    print(starcert.draw(puzzles[0], results[0].solution or ""))
    print(NEXT_STEPS)


if __name__ == "__main__":
    main()
