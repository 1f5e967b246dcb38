"""Verify: whether a certificate proves its claim. No solver and no encoder takes part."""

from dataclasses import dataclass, field, replace
from typing import Any

from starcert_checkers.verifier import Refused, is_signed, need
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.known import from_json
from starcert_puzzles.puzzle import Puzzle

from ..api.options import VerifyOptions
from ..api.results import Verdict
from . import documents


@dataclass(frozen=True)
class Verification:
    """True when valid, whatever it proves: see `passed`. A certificate that is not valid has no verdict."""

    valid: bool
    verdict: Verdict | None = None
    reason: str | None = None
    puzzle: Puzzle | None = None  # the one that the certificate is about
    solutions: list[str] = field(default_factory=list)
    signed_by: str | None = None  # the id of a trusted key
    covers: str | None = None  # for a book certificate: what was verified, in words
    book_verdicts: dict[str, int] = field(default_factory=dict)  # its rows; one without a certificate is "unknown"
    gate_passed: bool | None = None  # what its issuer says
    signature_checked: bool | None = None  # None if it is not signed

    def __bool__(self) -> bool:
        return self.valid

    @property
    def passed(self) -> bool:
        """Whether `starcert verify` would pass it: valid, unique throughout, and no failed gate."""
        return self.valid and not self.differs_from("unique")

    def differs_from(self, expected: str) -> str:
        """How a valid certificate falls short of a verdict, if it does. "any" takes them all."""
        if expected == "any":
            return ""
        if not self.covers:
            return "" if self.verdict == expected else f"it proves the verdict {self.verdict}, not {expected}"
        if set(self.book_verdicts) != {expected}:
            return f"its puzzles are not all proved {expected}"
        has_failed = expected == "unique" and not self.gate_passed
        return "its issuer says that the book failed the gate" if has_failed else ""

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


def with_signature_state(verification: Verification, certificate: bytes) -> Verification:
    """The same, but it also says whether a signature was left unchecked."""
    if not verification.valid or not is_signed(certificate):
        return verification
    return replace(verification, signature_checked=verification.signed_by is not None)


def _mismatch(certified: Puzzle, wanted: Puzzle) -> str:
    """The reason to give if these two are different puzzles."""
    if certified.family != wanted.family:
        keys = ["family"]
    else:
        one, other = certified.to_json(), wanted.to_json()
        keys = [key for key in other | one if one.get(key) != other.get(key)]
    return f"it is about another puzzle: the two differ in their {' and '.join(keys)}"
