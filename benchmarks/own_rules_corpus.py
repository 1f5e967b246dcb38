"""Published puzzles for the models in examples/rules, as those examples' arguments."""

import json
import re
from pathlib import Path
from typing import Any

GAMES = ("slitherlink", "nonogram", "akari", "kakuro")


def published(corpus: Path, game: str) -> dict[str, tuple[Any, ...]]:
    """By the name that the corpus's table of answers gives each."""
    folder = corpus / "own-rules" / game
    if game == "nonogram":
        return {str(path.relative_to(folder)): _nonogram(path.read_text()) for path in sorted(folder.glob("*/*.non"))}
    records = json.loads((folder / f"{game.title()}_dataset.json").read_text())["data"]
    return {name: ([line.split() for line in each["problem"].splitlines()[1:]],) for name, each in records.items()}


def _nonogram(text: str) -> tuple[list[list[int]], list[list[int]]]:
    lines = [line.strip() for line in text.splitlines()]

    def clues(heading: str, size: str) -> list[list[int]]:
        count = next(int(line.split()[1]) for line in lines if line.startswith(f"{size} "))
        start = lines.index(heading) + 1
        return [[int(length) for length in re.findall("[1-9][0-9]*", line)] for line in lines[start : start + count]]

    return clues("rows", "height"), clues("columns", "width")
