"""Writing a certificate, and reading a result back out of one. docs/certificates.md defines the format."""

import base64
import json
import zlib
from typing import Any

from starcert_checkers import proofs, verifier
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import CAP, EXHAUSTED

from ..api.results import Certificate, EngineRun, Result, Verdict

FORMAT_VERSION = 1


def serialise(document: dict[str, Any]) -> Certificate:
    """One key a line, so that a person can read everything but the proof."""
    lines = ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in document.items())
    return Certificate(f"{{\n{lines}\n}}\n".encode())


def _squeeze(proof: bytes) -> bytes:
    """The higher levels take too long on a long proof, and setting up a large window on a short one."""
    squeezer = zlib.compressobj(6, wbits=11, memLevel=4) if len(proof) < 2048 else zlib.compressobj(4)
    return squeezer.compress(proof) + squeezer.flush()


def write(puzzle: Puzzle, result: Result, proof: bytes | None, budget: int) -> Certificate:
    return serialise(
        {
            "format": "starcert-certificate",
            "version": FORMAT_VERSION,
            "puzzle": puzzle.to_json(),
            "digest": puzzle.digest,
            "verdict": result.verdict.value,
            "solutions": result.solutions,
            "budget": budget,
            "engines": [run._asdict() for run in result.engines],
            "proof": None if proof is None else base64.b64encode(_squeeze(proof)).decode(),
        }
    )


def verified(data: bytes) -> dict[str, Any]:
    """Raises Refused unless the certificate proves its claim."""
    return verifier.verify(data, proofs.check_proof)


def result_in(certificate: bytes, puzzle: Puzzle) -> Result:
    """Raises Refused unless the certificate is valid and is about this puzzle."""
    document = verified(certificate)
    verifier.need(document["digest"] == puzzle.digest, "it is about another puzzle")
    try:
        runs = tuple(
            EngineRun(str(run["name"]), str(run["version"]), Verdict(run["verdict"]), int(run["nodes"]))
            for run in document["engines"]
        )
    except (TypeError, KeyError, ValueError):
        raise verifier.Refused("its list of engines is malformed") from None
    packed = puzzle.pack(map(puzzle.to_bits, document["solutions"]))
    count = len(document["solutions"])
    result = Result(puzzle, (count, sum(run.nodes for run in runs), CAP if count > 1 else EXHAUSTED, packed))
    result.runs = runs
    # Equal digests allow other labels, and a certificate shows the boards as they were given.
    same_labels = document["puzzle"] == puzzle.to_json()
    result.certificate = Certificate(certificate) if same_labels else serialise(document | {"puzzle": puzzle.to_json()})
    return result
