"""The client's reading of a reply. What can be checked against the request is checked."""

from collections.abc import Sequence
from typing import Any

from starcert_puzzles.bits import unpack
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import EXHAUSTED

from ..api.errors import ServiceError
from ..api.results import INVALID, UNIQUE, EngineRun, Result, Verdict, verdict_of
from ..execution.operations import answer_type, refused
from .calls import NEEDS, VERDICTS, Call
from .values import take

_VERDICTS = {number: Verdict(name) for name, number in VERDICTS.items()}


def _distrust(cause: str) -> ServiceError:
    return ServiceError(f"the server's reply does not fit the request: {cause}")


def take_answers(call: Call, response: Any, items: Sequence[Any], options: Any) -> list[Any]:
    messages = [response.result] if call.single else response.results
    if len(messages) != len(items):
        raise _distrust(f"it has {len(messages)} results for {len(items)} items")
    read = _READERS.get(call.operation, _report)
    try:
        return [read(call.operation, message, item, options) for message, item in zip(messages, items)]
    except (ValueError, TypeError, LookupError) as error:
        raise _distrust(f"it is malformed ({error})") from None


def _result(operation: str, message: Any, puzzle: Puzzle, options: Any) -> Result:
    verdict = _VERDICTS[message.verdict]
    if verdict is INVALID:
        return Result.invalid(refused(operation, puzzle, message.error, message.error_field).puzzle)
    count, stop, packed, runs = message.count, message.stopped_by - 1, message.packed, message.engines
    listed = len(packed) // puzzle.packed_size
    due = count if operation != "check" else 0 if options.count_only else min(count, options.max_solutions)
    if stop not in (0, 1, 2) or verdict is not verdict_of(count, stop) or listed != due:
        raise _distrust("its verdict, count and solutions contradict each other")
    if not puzzle.are_solutions(packed) or (listed > 1 and len(set(unpack(packed, puzzle.packed_size))) < listed):
        raise _distrust("a solution breaks the puzzle's rules, or is listed twice")
    result = Result(puzzle, (count, message.nodes, stop, packed))
    if len(runs) == 1 and (run := runs[0]).name == "enumerator" and _VERDICTS[run.verdict] is verdict:
        result.enumerator = run.version
    else:
        result.runs = tuple(EngineRun(run.name, run.version, _VERDICTS[run.verdict], run.nodes) for run in runs)
    if message.warnings:
        cautions = {caution.message for caution in puzzle.cautions()}  # which the result works out for itself
        result.notes = tuple(warning for warning in message.warnings if warning not in cautions)
    if operation == "check" and options.known and puzzle.answer:
        result.known_valid, result.other = message.known_valid, message.other or None
        wrong_other = result.other and (result.other == puzzle.answer or not puzzle.is_solution(result.other))
        if result.known_valid != puzzle.is_solution(puzzle.answer) or wrong_other:
            raise _distrust("it is wrong about the known solution")
        if result.known_valid and stop == EXHAUSTED and count < 1 + bool(result.other):
            raise _distrust("it overlooks the known solution")
    if operation == "check" and options.needed and verdict is UNIQUE:
        result.needed = tuple(NEEDS[need] for need in message.needed)
    return result


def _certified(operation: str, message: Any, puzzle: Puzzle, options: Any) -> Result:
    from starcert_checkers.verifier import Refused

    from ..certificates.documents import result_in

    result = _result(operation, message, puzzle, options)
    if message.certificate or result.complete:
        try:
            proved = result_in(message.certificate, puzzle)
        except Refused as refusal:
            raise _distrust(f"its certificate is not valid: {refusal}") from None
        if (proved.verdict, proved.packed) != (result.verdict, result.packed):
            raise _distrust("its certificate says something else")
        result.certificate = proved.certificate
    return result


def _verification(operation: str, message: Any, certificate: bytes, options: Any) -> Any:
    from starcert_checkers.verifier import Refused, open_certificate

    from ..certificates.verify import Verification

    verification = take(message, Verification)
    if verification.valid:
        try:
            document = open_certificate(certificate)
        except Refused as refusal:
            raise _distrust(str(refusal)) from None
        puzzle = verification.puzzle
        if not puzzle or (puzzle.to_json(), verification.verdict) != (document["puzzle"], document["verdict"]):
            raise _distrust("it is about another certificate")
        if options.puzzle and options.puzzle.digest != puzzle.digest:
            raise _distrust("it is about another puzzle")
    return verification


def _report(operation: str, message: Any, puzzle: Puzzle, options: Any) -> Any:
    if message.error:
        return refused(operation, puzzle, message.error, message.error_field)
    report = take(message, answer_type(operation), puzzle=puzzle)
    claims = [(puzzle, solution) for solution in getattr(report, "solutions", [])]
    claims += [(repair.puzzle, repair.solution) for repair in getattr(report, "repairs", [])]
    if not all(about.is_solution(solution) for about, solution in claims):
        raise _distrust("a solution breaks the puzzle's rules")
    return report


_READERS: dict[str, Any] = {"check": _result, "sample": _result, "certify": _certified, "verify": _verification}
