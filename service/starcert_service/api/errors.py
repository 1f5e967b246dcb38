"""Failures that are not the caller's fault, or not the puzzle's."""

from typing import Any

from starcert_puzzles.errors import StarcertError


class Incomplete(StarcertError):
    """The whole set of solutions was asked for, and only part of it is in hand."""


class StoreError(StarcertError):
    """The store is damaged, or is not a store. It has been left as it was."""


class ServiceError(StarcertError):
    """The product or the server failed. `code` names the gRPC status."""

    code = "INTERNAL"


class Unavailable(ServiceError):
    """The server can't be reached, or a worker died. Trying again is safe."""

    code = "UNAVAILABLE"


class DeadlineExceeded(ServiceError):
    """Time ran out. This says nothing about the puzzle."""

    code = "DEADLINE_EXCEEDED"


class Cancelled(ServiceError):
    """The call was cancelled before it had an answer."""

    code = "CANCELLED"


class Unauthenticated(ServiceError):
    """The server wants a token, and was given none that it accepts."""

    code = "UNAUTHENTICATED"


class LimitExceeded(ServiceError):
    """One of the server's limits, named in `limit`, was reached."""

    code = "RESOURCE_EXHAUSTED"

    def __init__(self, message: str, limit: str = "") -> None:
        super().__init__(message)
        self.limit = limit


class EngineDisagreement(ServiceError):
    """A bug in starcert or a solver. `puzzle` and `answers` are what a report of it needs."""

    def __init__(self, puzzle: dict[str, Any], answers: list[dict[str, Any]]) -> None:
        super().__init__(puzzle, answers)
        self.puzzle = puzzle
        self.answers = answers

    def __str__(self) -> str:
        import json

        evidence = json.dumps({"puzzle": self.puzzle, "answers": self.answers})
        return f"the engines disagree, so nothing was issued; please report this: {evidence}"
