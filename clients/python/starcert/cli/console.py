"""What every command prints with: colour, progress, and the exit status."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Self

from starcert_puzzles.drawing.terminal import draw
from starcert_puzzles.words import printable

if TYPE_CHECKING:
    from tqdm import tqdm

    from starcert_puzzles.drawing.scene import Scene

# Exit statuses.
WELL = 0
NOT_UNIQUE = 1
UNUSABLE = 2
UNDECIDED = 3
FAILED = 4
INTERRUPTED = 130

STATUSES = {"unique": WELL, "none": NOT_UNIQUE, "multiple": NOT_UNIQUE, "invalid": UNUSABLE, "unknown": UNDECIDED}
_MILDEST_FIRST = (WELL, UNDECIDED, NOT_UNIQUE, UNUSABLE, FAILED)
_COLOURS = {WELL: 32, NOT_UNIQUE: 31, UNUSABLE: 31, UNDECIDED: 33}  # ANSI green, red and yellow
_PATIENCE = 1.0  # seconds before a progress bar appears


def complain(message: str) -> None:
    """Writes a line to standard error."""
    sys.stderr.write(f"starcert: {printable(message)}\n")
    sys.stderr.flush()


def _wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return sys.stdout.isatty() or bool(os.environ.get("FORCE_COLOR"))


class Console:
    """A command's output, which is for people or else JSON, and the worst exit status so far."""

    def __init__(self, args: Namespace) -> None:
        self.json: bool = args.json
        self.status = WELL
        self._colour = _wants_colour()
        self._bar: tqdm[NoReturn] | None = None
        self._bar_due = time.monotonic() + _PATIENCE if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end_progress()

    def end_progress(self) -> None:
        """Removes the progress bar for good."""
        if self._bar is not None:
            self._bar.close()
        self._bar = None
        self._bar_due = None

    def note_status(self, status: int) -> None:
        """Makes this the exit status, unless a worse one has been noted."""
        self.status = max(self.status, status, key=_MILDEST_FIRST.index)

    def _write(self, text: str) -> None:
        if self._bar is not None and sys.stdout.isatty():
            self._bar.write(text)
        else:
            sys.stdout.write(text + "\n")

    def record(self, record: dict[str, Any]) -> None:
        """Prints one line of JSON."""
        self._write(json.dumps(record))

    def say(self, text: str = "", word: str = "", status: int = WELL, rest: str = "") -> None:
        """A line for people, with one word in the colour of a status."""
        if self.json:
            return
        if self._colour and word:
            word = f"\x1b[1;{_COLOURS[status]}m{word}\x1b[0m"
        self._write(printable(text) + word + printable(rest))

    def warn(self, warnings: Sequence[str]) -> None:
        """Lines for people, under the puzzle that they are about."""
        for warning in warnings:
            self.say(f"  warning: {warning}")

    def draw(self, panels: Sequence["Scene"]) -> None:
        """Draws scenes for people, to fit the terminal's width."""
        if not self.json:
            import shutil

            self._write(draw(panels, self._colour, shutil.get_terminal_size((110, 24)).columns))

    def progress(self, done: int, total: int | None, unit: str = " puzzles") -> None:
        """Moves the progress bar, which appears only on a terminal and after a wait."""
        if self._bar is None and self._bar_due and time.monotonic() > self._bar_due:
            from tqdm import tqdm

            in_bytes = unit == "B"
            self._bar = tqdm(total=total or None, initial=done, unit=unit, unit_scale=in_bytes, leave=False)
        if self._bar is not None:
            self._bar.total = total or None
            self._bar.update(done - self._bar.n)
