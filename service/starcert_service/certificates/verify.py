"""Verify: whether a certificate proves its claim. No solver and no encoder takes part."""

from dataclasses import dataclass, field
from typing import Any

from starcert_checkers.verifier import Refused, need
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.known import from_json
from starcert_puzzles.puzzle import Puzzle

from ..api.options import VerifyOptions
from ..api.results import Verdict
from . import documents


@dataclass(frozen=True)
class Verification:
    """True when valid. A certificate that is not valid has no verdict."""

    valid: bool
    verdict: Verdict | None = None
    reason: str | None = None
    puzzle: Puzzle | None = None  # the one that the certificate is about
    solutions: list[str] = field(default_factory=list)
    signed_by: str | None = None  # the id of a trusted key
    covers: str | None = None  # for a book certificate: what was verified, in words

    def __bool__(self) -> bool:
        return self.valid

    def to_json(self) -> dict[str, Any]:
        """The fields, as JSON holds them."""
        return vars(self) | {"puzzle": self.puzzle and self.puzzle.to_json()}


def verify(certificate: bytes, options: VerifyOptions) -> Verification:
    """Checks the signature if keys are given, then the proof, then that it is about the puzzle if one is given."""
    puzzle = None
    signed_by = None
    try:
        if options.trusted_keys:
            from .signing import trusted_signer

            signed_by = trusted_signer(certificate, options.trusted_keys)
        document = documents.verified(certificate)
        puzzle = from_json(document["puzzle"])
        if options.puzzle is not None:
            need(options.puzzle.digest == puzzle.digest, _mismatch(puzzle, options.puzzle))
    except (Refused, InvalidPuzzle) as refusal:  # the verifier's limits on a puzzle are wider than the library's
        return Verification(False, reason=str(refusal), puzzle=puzzle)
    return Verification(
        True, Verdict(document["verdict"]), puzzle=puzzle, solutions=document["solutions"], signed_by=signed_by
    )


def _mismatch(certified: Puzzle, wanted: Puzzle) -> str:
    """The reason to give if these two are different puzzles."""
    if certified.family != wanted.family:
        keys = ["family"]
    else:
        certified_rules = certified.to_json()
        keys = [key for key, value in wanted.to_json().items() if value != certified_rules[key]]
    return f"it is about another puzzle: the two differ in their {' and '.join(keys)}"
