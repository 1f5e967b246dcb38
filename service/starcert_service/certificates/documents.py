"""Writing a certificate, and reading a result back out of one. docs/certificate-format-1.md defines the format."""

import base64
import json
import zlib
from typing import Any

from starcert_checkers import proofs, verifier
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import CAP, EXHAUSTED

from ..api.results import Certificate, EngineRun, Result, Verdict


def serialise(document: dict[str, Any]) -> Certificate:
    """The document as JSON with one key a line, so that a person can read everything but the proof."""
    lines = ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in document.items())
    return Certificate(f"{{\n{lines}\n}}\n".encode())


def _compress(proof: bytes) -> bytes:
    """A short proof gets a small window, which is quick to set up. A long one gets a lower, quicker level."""
    is_short = len(proof) < 2048
    compressor = zlib.compressobj(6, wbits=11, memLevel=4) if is_short else zlib.compressobj(4)
    return compressor.compress(proof) + compressor.flush()


def write(puzzle: Puzzle, result: Result, proof: bytes | None, budget: int) -> Certificate:
    """The certificate for a result. It is not verified here."""
    from starcert_checkers.general import reading_of

    from ..solve.general import witness

    version = reading_of(puzzle).rules.version
    witnesses = {"witnesses": [witness(puzzle, solution) for solution in result.solution_bits]} if version > 1 else {}
    return serialise(
        {
            "format": "starcert-certificate",
            "version": version,
            "puzzle": puzzle.shared_json(),
            "digest": puzzle.digest,
            "verdict": result.verdict.value,
            "solutions": result.solutions,
            **witnesses,
            "budget": budget,
            "engines": [run._asdict() for run in result.engines],
            "proof": None if proof is None else base64.b64encode(_compress(proof)).decode(),
        }
    )


def verified(data: bytes) -> dict[str, Any]:
    """The certificate's document. Raises Refused unless it proves its claim."""
    return verifier.verify(data, proofs.check_proof)


def result_in(certificate: bytes, puzzle: Puzzle) -> Result:
    """The result that a certificate proves. Raises Refused unless it is valid and is about this puzzle."""
    document = verified(certificate)
    verifier.need(document["digest"] == puzzle.digest, "it is about another puzzle")
    runs = _engine_runs(document)
    packed = puzzle.pack(map(puzzle.to_bits, document["solutions"]))
    count = len(document["solutions"])
    nodes = sum(run.nodes for run in runs)
    stop = CAP if count > 1 else EXHAUSTED
    result = Result(puzzle, (count, nodes, stop, packed))
    result.runs = runs
    if document["puzzle"] == puzzle.to_json():
        result.certificate = Certificate(certificate)
    else:
        # Equal digests allow other labels, and a certificate shows the boards as they were given.
        result.certificate = serialise(document | {"puzzle": puzzle.to_json()})
    return result


def _engine_runs(document: dict[str, Any]) -> tuple[EngineRun, ...]:
    try:
        return tuple(
            EngineRun(str(run["name"]), str(run["version"]), Verdict(run["verdict"]), int(run["nodes"]))
            for run in document["engines"]
        )
    except (TypeError, KeyError, ValueError):
        raise verifier.Refused("its list of engines is malformed") from None
