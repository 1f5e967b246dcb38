"""The calls of the service: which operation each one is, and its requests and responses."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from starcert_proto.v1 import certifier_pb2 as pb
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.puzzle import Invalid

from ..api import options as all_options
from ..api.results import EngineRun, Result, verdict_of
from .values import put, take, take_puzzle

SERVICE = "starcert.v1.Certifier"
VERDICTS = {name: number for number, name in enumerate(["none", "unique", "multiple", "unknown", "invalid"], 1)}
NEEDS = (None, True, False)


class Call(NamedTuple):
    name: str
    operation: str
    items: str  # the request's field
    options: Any
    request: Any
    response: Any

    @property
    def path(self) -> str:
        return f"/{SERVICE}/{self.name}"

    @property
    def single(self) -> bool:
        return self.items == "puzzle"


def _call(name: str) -> Call:
    request, response = getattr(pb, f"{name}Request"), getattr(pb, f"{name}Response")
    items, options = request.DESCRIPTOR.fields
    operation = name.removesuffix("Batch").removesuffix("Stream").lower()
    return Call(name, operation, items.name, getattr(all_options, options.message_type.name), request, response)


CALLS = {method.name: _call(method.name) for method in pb.DESCRIPTOR.services_by_name["Certifier"].methods}


def take_options(call: Call, message: Any) -> Any:
    try:
        return take(message, call.options)
    except InvalidArgument as error:
        raise InvalidArgument(str(error), f"options.{error.field}") from None


def take_items(call: Call, request: Any) -> list[Any]:
    if call.items == "certificates":
        return list(request.certificates)
    if not call.single:
        return list(map(take_puzzle, request.puzzles))
    puzzle = take_puzzle(request.puzzle)
    if isinstance(puzzle, Invalid):
        raise InvalidArgument(puzzle.error, f"puzzle.{puzzle.field}")
    return [puzzle]


def make_response(call: Call, answers: Sequence[Any], as_text: bool) -> Any:
    response = call.response()
    add = (lambda: response.result) if call.single else response.results.add
    for answer in answers:
        message, puzzle = add(), answer.puzzle
        if type(puzzle) is Invalid:
            message.verdict, message.error, message.error_field = VERDICTS["invalid"], puzzle.error, puzzle.field
        elif type(answer) is Result:
            _put_result(message, answer, as_text)
        else:
            put(message, answer)
    return response


@lru_cache(maxsize=4096)
def _figures(count: int, nodes: int, stop: int, runs: tuple[EngineRun, ...] | None, enumerator: str) -> bytes:
    """A batch repeats these again and again, and merging bytes is far quicker than setting fields."""
    verdict = verdict_of(count, stop)
    message: Any = pb.Result(count=count, nodes=nodes)
    message.verdict, message.stopped_by = VERDICTS[verdict], stop + 1
    for run in runs or [EngineRun("enumerator", enumerator, verdict, nodes)]:
        message.engines.add(name=run.name, version=run.version, verdict=VERDICTS[run.verdict], nodes=run.nodes)
    return bytes(message.SerializeToString())


def _put_result(message: Any, result: Result, as_text: bool) -> None:
    message.MergeFromString(_figures(result.count, result.nodes, result.stop, result.runs, result.enumerator))
    message.packed = result.packed
    if warnings := result.warnings:
        message.warnings.extend(warnings)
    if as_text:
        message.solutions.extend(result.solutions)
    if result.known_valid is not None:
        message.known_valid = result.known_valid
    if result.other is not None:
        message.other = result.other
    if result.needed:
        message.needed.extend(map(NEEDS.index, result.needed))
    if result.certificate:
        message.certificate = bytes(result.certificate)
