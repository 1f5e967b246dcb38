"""What every command prints with: colour, progress, and the exit status."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from starcert_puzzles.drawing.terminal import draw
from starcert_puzzles.words import printable

if TYPE_CHECKING:
    from starcert_puzzles.drawing.scene import Scene

WELL, NOT_UNIQUE, UNUSABLE, UNDECIDED, FAILED, INTERRUPTED = 0, 1, 2, 3, 4, 130
STATUSES = {"unique": WELL, "none": NOT_UNIQUE, "multiple": NOT_UNIQUE, "invalid": UNUSABLE, "unknown": UNDECIDED}
_MILDEST_FIRST = (WELL, UNDECIDED, NOT_UNIQUE, UNUSABLE, FAILED)
_COLOURS = {WELL: 32, NOT_UNIQUE: 31, UNUSABLE: 31, UNDECIDED: 33}
_PATIENCE = 1.0  # seconds before a progress bar appears


def complain(message: str) -> None:
    sys.stderr.write(f"starcert: {printable(message)}\n")
    sys.stderr.flush()


class Console:
    def __init__(self, args: Namespace) -> None:
        self.json, self.status = args.json, WELL
        wanted = sys.stdout.isatty() or os.environ.get("FORCE_COLOR")
        self._colour = bool(wanted) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        self._bar: Any = None
        self._bar_due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end_progress()

    def end_progress(self) -> None:
        if self._bar is not None:
            self._bar.close()
        self._bar = self._bar_due = None

    def meet(self, status: int) -> None:
        self.status = max(self.status, status, key=_MILDEST_FIRST.index)

    def _write(self, text: str) -> None:
        if self._bar is not None and sys.stdout.isatty():
            self._bar.write(text)
        else:
            sys.stdout.write(text + "\n")

    def record(self, record: dict[str, Any]) -> None:
        self._write(json.dumps(record))

    def say(self, text: str = "", word: str = "", status: int = WELL, rest: str = "") -> None:
        """A line for people, with one word in the colour of a status."""
        if not self.json:
            word = f"\x1b[1;{_COLOURS[status]}m{word}\x1b[0m" if self._colour and word else word
            self._write(printable(text) + word + printable(rest))

    def draw(self, panels: Sequence["Scene"]) -> None:
        if not self.json:
            import shutil

            self._write(draw(panels, self._colour, shutil.get_terminal_size((110, 24)).columns))

    def progress(self, done: int, total: int | None, unit: str = " puzzles") -> None:
        if self._bar is None and self._bar_due and time.monotonic() > self._bar_due:
            from tqdm import tqdm

            self._bar = tqdm(total=total or None, initial=done, unit=unit, unit_scale=unit == "B", leave=False)
        if self._bar is not None:
            self._bar.total = total or None
            self._bar.update(done - self._bar.n)
