"""Batches of small puzzles in columns, which spares both ends a message for each puzzle and each result."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise, repeat
from typing import Any, Protocol, cast, runtime_checkable

from starcert_proto.v1 import certifier_pb2 as pb
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.known import PUZZLE_TYPES
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, CAP, EXHAUSTED, Found

from ..api.options import CheckOptions
from ..api.results import Result
from .replies import bad_reply

UNDECIDED = 3  # in the place of a count
_FEWEST = 16  # puzzles
_STOPS = (EXHAUSTED, EXHAUSTED, CAP, BUDGET)  # by count
_LISTED = bytes.maketrans(bytes([UNDECIDED]), bytes([0]))


@runtime_checkable
class InColumns(Protocol):
    """A family that has a message for many small puzzles at once."""

    def to_columns(self, puzzles: Sequence[Any]) -> dict[str, Any] | None:
        """That message's fields, if these puzzles fit it."""

    def from_columns(self, message: Any, most: int) -> list[Puzzle]:
        """The inverse, but no more than `most` puzzles. Raises InvalidPuzzle."""


def _are_plain(options: CheckOptions) -> bool:
    return options == replace(CheckOptions(), budget=options.budget)


def encode_request(puzzles: Sequence[Any], options: CheckOptions) -> bytes | None:
    """A request for CheckBatch, if the batch is fit for columns."""
    if len(puzzles) < _FEWEST or not _are_plain(options) or len(set(map(type, puzzles))) > 1:
        return None
    columns = puzzles[0].to_columns(puzzles) if isinstance(puzzles[0], InColumns) else None
    if columns is None:
        return None
    fields: dict[str, Any] = {puzzles[0].family: columns, "options": {"budget": options.budget}}
    return bytes(pb.CheckBatchRequest(**fields).SerializeToString())


def decode_puzzles(request: Any, options: CheckOptions, most: int) -> list[Puzzle]:
    """The first `most` puzzles in a request's columns."""
    family = request.WhichOneof("columns")
    if request.puzzles or not _are_plain(options):
        raise InvalidArgument("columns go without puzzles, and with no option but the budget", family)
    try:
        return cast(InColumns, PUZZLE_TYPES[family]).from_columns(getattr(request, family), most)
    except InvalidArgument as error:
        raise InvalidArgument(str(error), f"{family}.{error.field}") from None


def encode_results(found: Sequence[Found], version: str) -> pb.CheckBatchResponse:
    """From searches for two solutions, of under 256 nodes each."""
    columns = pb.ResultColumns(
        counts=bytes([UNDECIDED if stop == BUDGET else count for count, _, stop, _ in found]),
        nodes=bytes([nodes for _, nodes, _, _ in found]),
        packed=b"".join([packed for _, _, stop, packed in found if stop != BUDGET]),
        version=version,
    )
    return pb.CheckBatchResponse(columns=columns)


def decode_results(columns: pb.ResultColumns, puzzles: Sequence[Puzzle]) -> list[Result | None]:
    """A result for each puzzle, or None where it must be sent again. Every solution is tested, as in any reply."""
    counts, packed, size = columns.counts, columns.packed, puzzles[0].packed_size
    ends = list(accumulate((count * size for count in counts.translate(_LISTED)), initial=0))
    are_in_range = max(counts, default=0) <= UNDECIDED and len(counts) == len(columns.nodes) <= len(puzzles)
    if not are_in_range or ends[-1] != len(packed):
        raise bad_reply("its columns contradict each other")
    solutions = [packed[start:end] for start, end in pairwise(ends)]
    are_repeated = any(both[:size] == both[size:] for both in solutions if len(both) > size)
    if are_repeated or not all(map(type(puzzles[0]).are_solutions, puzzles, solutions)):
        raise bad_reply("a solution breaks the puzzle's rules, or is listed twice")
    found = zip(counts, columns.nodes, map(_STOPS.__getitem__, counts), solutions)
    results: list[Result | None] = list(map(Result, puzzles, found, repeat(columns.version)))
    if UNDECIDED in counts:
        results = [None if count == UNDECIDED else result for count, result in zip(counts, results)]
    return results + [None] * (len(puzzles) - len(results))
