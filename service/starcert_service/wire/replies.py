"""The client's reading of a reply. What can be checked against the request is checked."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from starcert_proto.v1 import certifier_pb2 as pb
from starcert_puzzles.bits import unpack
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, CAP, EXHAUSTED

from ..api.errors import ServiceError
from ..api.options import CertifyOptions, GenerateOptions, VerifyOptions
from ..api.results import INVALID, UNIQUE, EngineRun, Result, Verdict, verdict_of
from ..execution.operations import answer_type, refused
from .calls import NEEDS, VERDICTS, Call, Options
from .values import decode_dataclass

if TYPE_CHECKING:
    from ..api.reports import Report
    from ..certificates.verify import Verification
    from ..generate.attempt import Attempt

_VERDICTS = {number: Verdict(name) for name, number in VERDICTS.items()}
_STOPS = (EXHAUSTED, CAP, BUDGET)

# Takes the operation, one message of the response, the item that was sent, and the options.
_Reader = Callable[[str, Any, Any, Any], object]


def bad_reply(cause: str) -> ServiceError:
    """The error for a reply that can't be right."""
    return ServiceError(f"the server's reply does not fit the request: {cause}")


def decode_answers(call: Call, response: Any, items: Sequence[Any], options: Options) -> list[Any]:
    """An answer for each item that was sent. Raises ServiceError if the response does not fit them."""
    messages = [response.result] if call.is_single else response.results
    if len(messages) != len(items):
        raise bad_reply(f"it has {len(messages)} results for {len(items)} items")
    read: _Reader = _READERS.get(call.operation, _read_report)
    try:
        return [read(call.operation, message, item, options) for message, item in zip(messages, items)]
    except (ValueError, TypeError, LookupError) as error:
        raise bad_reply(f"it is malformed ({error})") from None


def _read_result(operation: str, message: pb.Result, puzzle: Puzzle, options: Any) -> Result:
    """A result of check, sample or certify. It runs for every puzzle, so the usual case calls no helper."""
    verdict = _VERDICTS[message.verdict]
    if verdict is INVALID:
        return Result.invalid(refused(operation, puzzle, message.error, message.error_field).puzzle)

    count = message.count
    stop = message.stopped_by - 1  # the proto keeps 0 for "unspecified"
    packed = message.packed
    listed = len(packed) // puzzle.packed_size
    is_check = operation == "check"
    if not is_check:
        expected = count
    elif options.count_only:
        expected = 0
    else:
        expected = min(count, options.max_solutions)
    if stop not in _STOPS or verdict is not verdict_of(count, stop) or listed != expected:
        raise bad_reply("its verdict, count and solutions contradict each other")
    if not puzzle.are_solutions(packed) or (listed > 1 and len(set(unpack(packed, puzzle.packed_size))) < listed):
        raise bad_reply("a solution breaks the puzzle's rules, or is listed twice")

    result = Result(puzzle, (count, message.nodes, stop, packed))
    runs = message.engines
    only_run = runs[0] if len(runs) == 1 else None
    if only_run is not None and only_run.name == "enumerator" and _VERDICTS[only_run.verdict] is verdict:
        result.enumerator = only_run.version
    else:
        result.runs = tuple(EngineRun(run.name, run.version, _VERDICTS[run.verdict], run.nodes) for run in runs)
    if message.warnings:
        result.notes = _notes_among(message.warnings, puzzle)
    if is_check and options.known and puzzle.answer:
        result.known_valid = message.known_valid
        result.other = message.other or None
        _check_known_solution(result, puzzle, puzzle.answer)
    if is_check and options.needed and verdict is UNIQUE:
        result.needed = tuple(NEEDS[need] for need in message.needed)
    return result


def _notes_among(warnings: Sequence[str], puzzle: Puzzle) -> tuple[str, ...]:
    """The warnings other than the puzzle's own cautions, which a result works out for itself."""
    cautions = {caution.message for caution in puzzle.cautions()}
    return tuple(warning for warning in warnings if warning not in cautions)


def _check_known_solution(result: Result, puzzle: Puzzle, known: str) -> None:
    """Tests what the result says about the solution that came with the puzzle."""
    other_is_wrong = result.other and (result.other == known or not puzzle.is_solution(result.other))
    if result.known_valid != puzzle.is_solution(known) or other_is_wrong:
        raise bad_reply("it is wrong about the known solution")
    least_count = 2 if result.other else 1
    if result.known_valid and result.complete and result.count < least_count:
        raise bad_reply("it overlooks the known solution")


def _read_certified(operation: str, message: pb.Result, puzzle: Puzzle, options: CertifyOptions) -> Result:
    """A result of certify, whose certificate is verified again here."""
    from starcert_checkers.verifier import Refused

    from ..certificates.documents import result_in

    result = _read_result(operation, message, puzzle, options)
    if message.certificate or result.complete:
        try:
            proved = result_in(message.certificate, puzzle)
        except Refused as refusal:
            raise bad_reply(f"its certificate is not valid: {refusal}") from None
        if (proved.verdict, proved.packed) != (result.verdict, result.packed):
            raise bad_reply("its certificate says something else")
        result.certificate = proved.certificate
    return result


def _read_verification(
    operation: str, message: pb.Verification, certificate: bytes, options: VerifyOptions
) -> "Verification":
    """An answer of verify. The proof is not checked again, but the answer must be about what was sent."""
    from starcert_checkers.verifier import Refused, open_certificate

    from ..certificates.verify import Verification

    verification = decode_dataclass(message, Verification)
    if verification.valid:
        try:
            document = open_certificate(certificate)
        except Refused as refusal:
            raise bad_reply(str(refusal)) from None
        puzzle = verification.puzzle
        if not puzzle or (puzzle.to_json(), verification.verdict) != (document["puzzle"], document["verdict"]):
            raise bad_reply("it is about another certificate")
        if options.puzzle and options.puzzle.digest != puzzle.digest:
            raise bad_reply("it is about another puzzle")
    return verification


def _read_report(operation: str, message: Any, puzzle: Puzzle, options: Options) -> "Report":
    """An audit, a grade or a hint. Any solution that it shows is tested."""
    if message.error:
        refusal: Report = refused(operation, puzzle, message.error, message.error_field)
        return refusal
    report_type: Callable[..., Any] = answer_type(operation)
    report: Report = decode_dataclass(message, report_type, puzzle=puzzle)
    if hasattr(report, "warnings"):  # the server never saw the file
        report.warnings[:0] = puzzle.reading_notes()
    claims = [(puzzle, solution) for solution in getattr(report, "solutions", [])]
    claims += [(repair.puzzle, repair.solution) for repair in getattr(report, "repairs", [])]
    if not all(about.is_solution(solution) for about, solution in claims):
        raise bad_reply("a solution breaks the puzzle's rules")
    return report


def _read_attempt(operation: str, message: pb.Attempt, seed: int, options: GenerateOptions) -> "Attempt":
    """An attempt at a new puzzle. Its answer is tested."""
    from ..generate.attempt import Attempt

    made = decode_dataclass(message, Attempt)
    if made.puzzle and (made.puzzle.family != options.family or not made.puzzle.is_solution(made.solution)):
        raise bad_reply("its puzzle is of another family, or its answer breaks the rules")
    return made


# By operation. The other operations answer with reports.
_READERS: dict[str, _Reader] = {
    "check": _read_result,
    "sample": _read_result,
    "certify": _read_certified,
    "verify": _read_verification,
    "generate": _read_attempt,
}
