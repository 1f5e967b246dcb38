"""The calls of the service: which operation each one is, and its requests and responses."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from starcert_proto.v1 import certifier_pb2 as pb
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.puzzle import Invalid

from .. import options as all_options
from ..results import Result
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
        message = add()
        if type(answer) is Result:
            _put_result(message, answer, as_text)
        else:
            put(message, answer)
        if type(row := answer.puzzle) is Invalid:
            message.error, message.error_field = row.error, row.field
    return response


def _put_result(message: Any, result: Result, as_text: bool) -> None:
    message.verdict = verdict = VERDICTS[result.verdict]
    if type(result.puzzle) is Invalid:
        return
    message.count, message.stopped_by, message.nodes = result.count, result.stop + 1, result.nodes
    message.packed = result.packed
    if result.runs is None:
        run = message.engines.add()
        run.name, run.version, run.verdict, run.nodes = "enumerator", result.enumerator, verdict, result.nodes
    for name, version, its_verdict, nodes in result.runs or ():
        message.engines.add(name=name, version=version, verdict=VERDICTS[its_verdict], nodes=nodes)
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
