"""How many real screenshots are read exactly, as they are and after the damage that they meet on their way."""

import io
import json
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from measuring import duration, heading, row
from PIL import Image
from workloads import CORPUS

import starcert

_ALL = slice(None)


def encoded(image: Image.Image, kind: str = "PNG", **settings: Any) -> bytes:
    file = io.BytesIO()
    image.save(file, kind, **settings)
    return file.getvalue()


DAMAGE: dict[str, Callable[[Image.Image], bytes]] = {
    "halved": lambda image: encoded(image.resize((image.width // 2, image.height // 2), Image.Resampling.LANCZOS)),
    "compressed": lambda image: encoded(image, "JPEG", quality=50),
    "tilted": lambda image: encoded(image.rotate(2, Image.Resampling.BICUBIC, expand=True, fillcolor="white")),
}


def rules_of(puzzle: starcert.Puzzle) -> object:
    """The same whatever the regions are called, and in whatever order the signs come."""
    rules = puzzle.to_json()
    boards = [[board.index(label) for label in board] for board in rules.get("boards", [])]
    return boards, rules["givens"], set(rules.get("signs", []))


def _outcome(entry: starcert.Puzzle | starcert.Invalid, expected: dict[str, Any]) -> str:
    if isinstance(entry, starcert.Invalid):
        return "refused" if expected["puzzle"] and expected["look"] != "binairo" else "rightly refused"
    if not expected["puzzle"]:
        return "misread"
    (truth,) = starcert.parse(json.dumps(expected["puzzle"]))
    assert isinstance(truth, starcert.Puzzle)
    return "exact" if rules_of(entry) == rules_of(truth) else "misread"


def outcomes(folder: Path, damage: str | None, which: slice = _ALL) -> tuple[Counter[str], list[float]]:
    """How many of the folder's pictures end in each way, and the seconds that each takes."""
    counts = Counter[str]()
    times = []
    for line in (folder / "expected.jsonl").read_text().splitlines()[which]:
        expected = json.loads(line)
        path = folder / expected["file"]
        content = DAMAGE[damage](Image.open(path).convert("RGB")) if damage else path.read_bytes()
        start = time.perf_counter()
        (entry,) = starcert.parse(content, stars=(expected["puzzle"] or {}).get("stars", 1))
        times.append(time.perf_counter() - start)
        counts[_outcome(entry, expected)] += 1
    return counts, times


def main() -> None:
    if not (CORPUS / "pictures").is_dir():
        print("Screenshots are measured only with the corpus.")
        return
    kinds = ("exact", "refused", "rightly refused", "misread")
    heading("Pictures", *kinds, "median time", "longest")
    for damage in (None, *DAMAGE):
        counts, times = outcomes(CORPUS / "pictures", damage)
        row(damage or "as they are", *(counts[kind] for kind in kinds), duration(median(times)), duration(max(times)))
