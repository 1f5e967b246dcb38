"""The jobs, by the names of their routes."""

from collections.abc import Callable
from typing import Any

from . import books, questions, uploads

JOBS: dict[str, Callable[[uploads.Upload, int], dict[str, Any]]] = {
    "open": uploads.opened,
    "ask": questions.ask,
    "make": questions.make,
    "gate": books.gate,
    "mend": books.mend,
    "correct": books.correct,
    "release": uploads.release,
}
