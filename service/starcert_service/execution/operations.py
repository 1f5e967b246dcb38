"""The operations, by name. Each takes a batch and options, and knows nothing of gRPC or processes."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.puzzle import Invalid, Puzzle

# For each: the function that does it, and the type of its answers. They are loaded when first needed.
OPERATIONS = {
    "check": ("solve.check:check", "api.results:Result"),
    "sample": ("solve.sample:sample", "api.results:Result"),
    "certify": ("solve.certify:certify", "api.results:Result"),
    "verify": ("certificates.verify:verify", "certificates.verify:Verification"),
    "audit": ("audit.auditing:audit", "audit.report:Audit"),
    "grade": ("grade.grader:grade", "grade.report:Grade"),
    "hint": ("grade.grader:hint", "grade.report:Hint"),
    "read": ("server.uploads:read", ""),
    "report": ("server.uploads:report", ""),
}


@cache
def _load(place: str) -> Any:
    module, name = place.split(":")
    return getattr(import_module(f"starcert_service.{module}"), name)


def answer_type(operation: str) -> Any:
    return _load(OPERATIONS[operation][1])


def refused(operation: str, puzzle: Puzzle, cause: str, field: str) -> Any:
    """The answer for a puzzle that the request does not fit."""
    place = f"{puzzle.source}: " if puzzle.source else ""
    return answer_type(operation).invalid(Invalid(place + cause, field, puzzle.name, puzzle.source))


def perform(operation: str, items: Sequence[Any], options: Any) -> list[Any]:
    """An answer for each item. One that is invalid fails alone."""
    function = _load(OPERATIONS[operation][0])
    if operation == "check":  # the one that works on a whole batch at once
        return function(items, options)  # type: ignore[no-any-return]
    answers = []
    for item in items:
        try:
            answers.append(answer_type(operation).invalid(item) if type(item) is Invalid else function(item, options))
        except InvalidPuzzle as error:
            if not isinstance(item, Puzzle):
                raise
            answers.append(refused(operation, item, str(error), error.field))
    return answers


def gaps(items: Sequence[Any], answers: Sequence[Any]) -> list[Any]:
    """The items whose answer is still None."""
    return [item for item, answer in zip(items, answers) if answer is None]


def filled(answers: Sequence[Any], late: Sequence[Any]) -> list[Any]:
    rest = iter(late)
    return [next(rest) if answer is None else answer for answer in answers]
