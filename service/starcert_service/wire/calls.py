"""The calls of the service: which operation each one is, and its requests and responses."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from google.protobuf.message import DecodeError

from starcert_proto.v1 import books_pb2, puzzle_pb2
from starcert_proto.v1 import certifier_pb2 as pb
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_puzzles.stopping import poll

from ..api.options import (
    AuditOptions,
    CertifyOptions,
    CheckOptions,
    GenerateOptions,
    GradeOptions,
    SampleOptions,
    VerifyOptions,
)
from ..api.results import EngineRun, Result, verdict_of
from .values import decode_dataclass, decode_puzzle, encode_dataclass

SERVICE = "starcert.v1.Certifier"

FAMILIES_SENT_AS_TEXT = [
    field.name
    for field in puzzle_pb2.Puzzle.DESCRIPTOR.oneofs_by_name["family"].fields
    if field.message_type and "json" in field.message_type.fields_by_name
]

# The proto's enums. In each, 0 is "unspecified".
VERDICTS = {"none": 1, "unique": 2, "multiple": 3, "unknown": 4, "invalid": 5}
_WORTH_MEASURING = 4096  # bytes of packed solutions
_SAMPLE = 64  # solutions
NEEDS = (None, True, False)  # by number: undecided, needed, redundant

Options = CheckOptions | SampleOptions | CertifyOptions | VerifyOptions | AuditOptions | GradeOptions | GenerateOptions


class Call(NamedTuple):
    """One method of the service."""

    name: str
    operation: str
    items_field: Literal[
        "puzzle", "puzzles", "certificates", "seeds", "file", "files", "cells"
    ]  # where the request holds its items
    options_type: Callable[..., Options] | None  # the dataclass; None for the calls that take files or arrays
    request: type[Any]  # the classes of its two messages
    response: type[Any]

    @property
    def path(self) -> str:
        """The method's full name, for gRPC and HTTP alike."""
        return f"/{SERVICE}/{self.name}"

    @property
    def is_single(self) -> bool:
        """Whether it carries one puzzle and one result, rather than a batch."""
        return self.items_field == "puzzle"

    @property
    def is_batch(self) -> bool:
        """Whether its items are answered one by one, so that it can be cut into pieces."""
        return self.items_field in ("puzzles", "certificates", "seeds")

    @property
    def is_stream(self) -> bool:
        """Whether it carries a stream of batches each way."""
        return self.name.endswith("Stream")


_CALLS = (
    Call("Check", "check", "puzzle", CheckOptions, pb.CheckRequest, pb.CheckResponse),
    Call("CheckBatch", "check", "puzzles", CheckOptions, pb.CheckBatchRequest, pb.CheckBatchResponse),
    Call("CheckStream", "check", "puzzles", CheckOptions, pb.CheckStreamRequest, pb.CheckStreamResponse),
    Call("CheckArray", "check_array", "cells", None, pb.CheckArrayRequest, pb.CheckArrayResponse),
    Call("Sample", "sample", "puzzle", SampleOptions, pb.SampleRequest, pb.SampleResponse),
    Call("Certify", "certify", "puzzles", CertifyOptions, pb.CertifyRequest, pb.CertifyResponse),
    Call("Verify", "verify", "certificates", VerifyOptions, pb.VerifyRequest, pb.VerifyResponse),
    Call("Audit", "audit", "puzzles", AuditOptions, pb.AuditRequest, pb.AuditResponse),
    Call("Grade", "grade", "puzzles", GradeOptions, pb.GradeRequest, pb.GradeResponse),
    Call("Hint", "hint", "puzzles", GradeOptions, pb.HintRequest, pb.HintResponse),
    Call("Generate", "generate", "seeds", GenerateOptions, pb.GenerateRequest, pb.GenerateResponse),
    Call("Read", "read_file", "file", None, books_pb2.ReadRequest, books_pb2.ReadResponse),
    Call("CheckBook", "check_book", "files", None, books_pb2.CheckBookRequest, books_pb2.CheckBookResponse),
)
CALLS = {call.name: call for call in _CALLS}


def decode_request(call: Call, data: bytes) -> Any:
    """The request's message. Raises InvalidArgument if the bytes are none."""
    try:
        return call.request.FromString(data)
    except DecodeError:
        raise InvalidArgument(f"the message is not a {call.name}Request") from None


def decode_options(call: Call, message: Any) -> Options:
    """The options in a request's `options` message. Raises InvalidArgument if one is wrong."""
    assert call.options_type
    try:
        return decode_dataclass(message, call.options_type)
    except InvalidArgument as error:
        raise InvalidArgument(str(error), f"options.{error.field}") from None


def decode_items(call: Call, request: Any) -> list[Any]:
    """A request's puzzles, certificates or seeds. A bad puzzle is an Invalid in a batch, and an error alone."""
    if call.items_field in ("certificates", "seeds"):
        return list(getattr(request, call.items_field))
    if not call.is_single:
        return list(map(decode_puzzle, request.puzzles))
    puzzle = decode_puzzle(request.puzzle)
    if isinstance(puzzle, Invalid):
        raise InvalidArgument(puzzle.error, f"puzzle.{puzzle.field}")
    return [puzzle]


class TooLarge(Exception):
    """A response would have more bytes than it may."""


def encode_response(call: Call, answers: Sequence[Any], as_text: bool, most_bytes: int) -> Any:
    """The response message. With `as_text`, solutions are written out as well as packed.

    Raises TooLarge, before writing any, if those alone would pass `most_bytes`.
    """
    if sum([_least_size(answer, as_text) for answer in answers if type(answer) is Result]) > most_bytes:
        raise TooLarge
    response = call.response()
    next_message = (lambda: response.result) if call.is_single else response.results.add
    for answer in answers:
        poll()
        message = next_message()
        puzzle = answer.puzzle
        if type(puzzle) is Invalid:
            message.verdict = VERDICTS["invalid"]
            message.error = puzzle.error
            message.error_field = puzzle.field
        elif type(answer) is Result:
            _encode_result(message, answer, as_text)
        else:
            encode_dataclass(message, answer)
    return response


def _least_size(result: Result, as_text: bool) -> int:
    """The bytes that its solutions take. Their text is judged by a few, and halved to be on the safe side."""
    puzzle = result.puzzle
    if not as_text or isinstance(puzzle, Invalid) or len(result.packed) < _WORTH_MEASURING:
        return len(result.packed)
    sample = Result(puzzle, (result.count, 0, result.stop, result.packed[: _SAMPLE * puzzle.packed_size]))
    message = pb.Result()
    _encode_result(message, sample, as_text)
    return max(len(result.packed), message.ByteSize() * len(result.packed) // len(sample.packed) // 2)


@lru_cache(maxsize=4096)
def _serialised_summary(
    count: int, nodes: int, stop: int, runs: tuple[EngineRun, ...] | None, enumerator: str
) -> bytes:
    """The fields of a result that a batch repeats again and again. Merging bytes is far quicker than setting them."""
    verdict = verdict_of(count, stop)
    message: Any = pb.Result(count=count, nodes=nodes)
    message.verdict = VERDICTS[verdict]
    message.stopped_by = stop + 1  # the proto keeps 0 for "unspecified"
    if not runs:
        runs = (EngineRun("enumerator", enumerator, verdict, nodes),)
    for run in runs:
        message.engines.add(name=run.name, version=run.version, verdict=VERDICTS[run.verdict], nodes=run.nodes)
    return bytes(message.SerializeToString())


def _encode_result(message: Any, result: Result, as_text: bool) -> None:
    message.MergeFromString(
        _serialised_summary(result.count, result.nodes, result.stop, result.runs, result.enumerator)
    )
    puzzle = result.puzzle
    assert isinstance(puzzle, Puzzle)
    message.packed = result.packed
    if warnings := result.warnings:
        message.warnings.extend(warnings)
    if as_text:
        for bits in result.solution_bits:
            poll()
            message.solutions.append(puzzle.to_text(bits))
            if puzzle.has_assignments:
                message.assignments.add().update(puzzle.assignment(bits))
    if result.known_valid is not None:
        message.known_valid = result.known_valid
    if result.other is not None:
        message.other = result.other
    if result.needed:
        message.needed.extend(map(NEEDS.index, result.needed))
    if result.certificate:
        message.certificate = bytes(result.certificate)
