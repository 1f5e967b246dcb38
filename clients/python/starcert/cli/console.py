"""What every command prints with: colour, progress, and the exit status."""

import json
import os
import sys
import threading
from argparse import Namespace
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Self, TextIO

from starcert_puzzles.drawing.terminal import draw
from starcert_puzzles.files import naming_failures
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
_TICK = 0.2
_LONGEST_SIDE = 128  # of a grid that is drawn


def complain(message: str) -> None:
    """Writes a line to standard error."""
    sys.stderr.write(f"starcert: {printable(message)}\n")
    sys.stderr.flush()


def show_reading(file: str, scenes: Sequence["Scene"]) -> None:
    """Draws what was read from a picture. It goes to standard error, so that it shows beside JSON and in a pipe."""
    complain(f"{file} was read as this:")
    sys.stderr.write(draw(scenes, _wants_colour(sys.stderr), _columns()) + "\n")
    sys.stderr.flush()


def _columns() -> int:
    import shutil

    return shutil.get_terminal_size((110, 24)).columns


def _wants_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    return stream.isatty() or bool(os.environ.get("FORCE_COLOR"))


class Console:
    """A command's output, which is for people or else JSON, and the worst exit status so far."""

    def __init__(self, args: Namespace) -> None:
        self.json: bool = args.json
        self.status = WELL
        self._colour = _wants_colour(sys.stdout)
        self._bar: tqdm[NoReturn] | None = None
        self._progress: tuple[int, int | None, str] = (0, None, " puzzles")
        self._ended = threading.Event()
        self._ticker = threading.Thread(target=self._keep_bar_moving, daemon=True) if sys.stderr.isatty() else None

    def __enter__(self) -> Self:
        if self._ticker:
            self._ticker.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.end_progress()

    def end_progress(self) -> None:
        """Removes the progress bar for good."""
        self._ended.set()
        if self._ticker and self._ticker.is_alive():
            self._ticker.join()
        if self._bar is not None:
            self._bar.close()
        self._bar = None

    def note_status(self, status: int) -> None:
        """Makes this the exit status, unless a worse one has been noted."""
        self.status = max(self.status, status, key=_MILDEST_FIRST.index)

    def _write(self, text: str) -> None:
        if self._bar is not None and sys.stdout.isatty():
            self._bar.write(text)
        else:
            self._write_part(text + "\n")

    def _write_part(self, text: str) -> None:
        try:
            sys.stdout.write(text)
        except OSError:
            with naming_failures("standard output"):
                raise

    def long_record(self, record: dict[str, Any], lists: Mapping[str, Iterable[Any]]) -> None:
        """Prints one line of JSON, in which these lists are written as their items come."""
        self._write_part(json.dumps({key: value for key, value in record.items() if key not in lists})[:-1])
        for key, items in lists.items():
            self._write_part(f", {json.dumps(key)}: [")
            for at, item in enumerate(items):
                self._write_part(f"{', ' if at else ''}{json.dumps(item)}")
            self._write_part("]")
        self._write_part("}\n")

    def record(self, record: dict[str, Any]) -> None:
        """Prints one line of JSON."""
        self._write(json.dumps(record))

    def line(self, text: str) -> None:
        """Prints a line that is data already."""
        self._write(text)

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
        if any(max(scene.width, scene.height) > _LONGEST_SIDE for scene in panels if scene.width):
            self.say("  It is too large to draw in a terminal.")
        elif not self.json:
            self._write(draw(panels, self._colour, _columns()))

    def progress(self, done: int, total: int | None, unit: str = " puzzles") -> None:
        """Moves the progress bar, which appears only on a terminal and after a wait."""
        self._progress = (done, total, unit)

    def _keep_bar_moving(self) -> None:
        """On a thread of its own, so that the clock runs even while one puzzle takes long."""
        if self._ended.wait(_PATIENCE):
            return
        from tqdm import tqdm

        self._bar = bar = tqdm(leave=False, smoothing=0)
        while not self._ended.is_set():
            bar.n, bar.total, bar.unit = self._progress
            bar.unit_scale = bar.unit == "B"
            bar.refresh()
            self._ended.wait(_TICK)
