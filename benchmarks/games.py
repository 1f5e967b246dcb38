"""Zip, Sudoku, packing and seating, against plain solvers. All read the same text with starcert's reader."""

import json
from collections.abc import Callable
from typing import Any

import rule_baselines as plain
from measuring import duration, figure, figures_heading, one_core, seconds
from workloads import CORPUS

import starcert

REPEAT_FOR = 3  # seconds


def _text(*patterns: str) -> str:
    """Files as one book. Each JSON document becomes a line."""
    paths = [path for pattern in patterns for path in sorted(CORPUS.glob(pattern))]
    return "\n".join(json.dumps(json.loads(it.read_text())) if it.suffix == ".json" else it.read_text() for it in paths)


def _ours(text: str) -> list[int]:
    return [result.count for result in starcert.check_many(starcert.parse(text))]


def _race(what: str, text: str, rival: Callable[[Any], int]) -> None:
    expected = _ours(text)

    def theirs() -> None:
        assert list(map(rival, starcert.parse(text))) == expected

    ours, their_time = (seconds(work, REPEAT_FOR) / len(expected) for work in (lambda: _ours(text), theirs))
    figure(what, their_time / ours, f"{duration(ours)} against {duration(their_time)}")


def _certificate(what: str, text: str, rival: Callable[[Any], int]) -> None:
    count = len(starcert.parse(text))
    ours = seconds(lambda: starcert.certify_many(starcert.parse(text)), REPEAT_FOR) / count
    theirs = seconds(lambda: list(map(rival, starcert.parse(text))), REPEAT_FOR) / count
    figure(what, ours / theirs, f"{duration(ours)} against {duration(theirs)}")


def _tilings() -> None:
    (line,) = [line for line in _text("packing/classics.jsonl").splitlines() if "6x10" in line]

    def ours() -> None:
        result = starcert.check(starcert.parse(line)[0], max_solutions=10_000, count_only=True, budget=10**9)
        assert result.count == 9356

    def theirs() -> None:
        puzzle: Any = starcert.parse(line)[0]
        assert plain.tilings_by_dancing_links(puzzle) == 9356

    our_time, their_time = seconds(ours, REPEAT_FOR), seconds(theirs)
    detail = f"{duration(our_time)} against {duration(their_time)}"
    figure("counting 9,356 tilings: times as fast as dancing links", their_time / our_time, detail)


def main() -> None:
    if not CORPUS.is_dir():
        print("The other games are timed only on published puzzles.")
        return
    daily, few_clues = _text("zip/linkedin-*/*.json"), _text("sudoku/puzzles2_17_clue.txt")
    figures_heading()
    with one_core():
        _race("LinkedIn's Zip: times as fast as plain CP-SAT", daily, plain.zip_by_cp)
        _race("LinkedIn's Zip: times as fast as a search in C", daily, plain.zip_by_search_in_c)
        _race("sparse Zip: times as fast as Gluecard with cuts", _text("zip/sparse.jsonl"), plain.zip_by_gluecard)
        _race("Sudoku with 17 clues: times as fast as Gluecard", few_clues, plain.sudoku_by_gluecard)
        _race("the hardest Sudoku: times as fast as Gluecard", _text("sudoku/puzzles6*"), plain.sudoku_by_gluecard)
        _tilings()
        _race(
            "seating: times as fast as plain CP-SAT",
            _text("seating/tables.jsonl", "seating/zebra.jsonl"),
            plain.seating_by_cp,
        )
        _certificate("a daily Zip's certificate: times a plain CP-SAT verdict", daily, plain.zip_by_cp)
        _certificate("a 17-clue Sudoku's certificate: times a plain CP-SAT verdict", few_clues, plain.sudoku_by_cp)
