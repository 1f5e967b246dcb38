"""The operations, by name. Each takes a batch and options, and knows nothing of gRPC or processes.

Each is imported when it is first run, so that a remote client, or a plain check, loads no solver.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_puzzles.stopping import poll

from ..api.options import CheckOptions
from ..api.results import Result

if TYPE_CHECKING:
    from ..api.reports import Report

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def _load_operation(operation: str) -> Callable[[Any, Any], object]:
    """Imports the function that answers one item, given the item and the options."""
    match operation:
        case "sample":
            from ..solve.sample import sample

            return sample
        case "certify":
            from ..solve.certify import certify

            return certify
        case "verify":
            from ..certificates.verify import verify

            return verify
        case "audit":
            from ..audit.auditing import audit

            return audit
        case "grade":
            from ..grade.grader import grade

            return grade
        case "hint":
            from ..grade.hints import hint

            return hint
        case "generate":
            from ..generate.attempt import attempt

            return attempt
    raise KeyError(operation)


@cache
def _load_check() -> Callable[[Sequence[Any], CheckOptions], list[Result]]:
    """Imports check. It is cached, because even a repeated import is slow beside one small check."""
    from ..solve.check import check

    return check


def preload() -> None:
    """Imports what the usual operations need, so that the first call is as quick as the next."""
    from ..families import FAMILIES

    _load_check()
    for operation in ("sample", "certify", "verify", "audit", "grade", "hint"):
        _load_operation(operation)
    for family in FAMILIES.values():
        _ = family.enumerator, family.auditor, family.techniques


def answer_type(operation: str) -> "type[Result | Report]":
    """The type of an operation's answers about puzzles."""
    match operation:
        case "audit":
            from ..audit.report import Audit

            return Audit
        case "grade":
            from ..grade.report import Grade

            return Grade
        case "hint":
            from ..grade.report import Hint

            return Hint
    return Result


def refused(operation: str, puzzle: Puzzle, cause: str, field: str) -> Any:
    """The answer, of the operation's own type, for a puzzle that the request does not fit."""
    place = f"{puzzle.source}: " if puzzle.source else ""
    return answer_type(operation).invalid(Invalid(place + cause, field, puzzle.name, puzzle.source))


def perform(operation: str | Callable[[Any, Any], list[Any]], items: Sequence[Any], options: Any) -> list[Any]:
    """An answer for each item. One that is invalid fails alone. A function gets the whole batch."""
    if callable(operation):
        return operation(items, options)
    if operation == "check":  # the one that works on a whole batch at once
        return _load_check()(items, options)
    answer_one = _load_operation(operation)
    answers: list[object] = []
    for item in items:
        poll()
        if type(item) is Invalid:
            answers.append(answer_type(operation).invalid(item))
            continue
        try:
            answers.append(answer_one(item, options))
        except InvalidPuzzle as error:
            if not isinstance(item, Puzzle):
                raise
            answers.append(refused(operation, item, str(error), error.field))
    return answers


def unanswered(items: Sequence[Item], answers: Sequence[object]) -> list[Item]:
    """The items whose answer is still None."""
    return [item for item, answer in zip(items, answers) if answer is None]


def with_late_answers(answers: Sequence[Answer | None], late: Sequence[Answer]) -> list[Answer]:
    """The answers, with each None replaced by the next of the late ones."""
    rest = iter(late)
    return [next(rest) if answer is None else answer for answer in answers]
