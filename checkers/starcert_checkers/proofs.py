"""Checking and trimming proofs: in C++ where that is built."""

from starcert_puzzles import native

from . import verifier
from .verifier import Refused, Rules

_native = native.load("starcert_checkers._proofs")
WORK_LIMIT = 30_000_000_000  # in literals looked at; a minute or two


def check_proof(rules: Rules, proof: bytes) -> None:
    """Raises Refused, naming the step, unless the proof shows that the rules can't all hold."""
    if _native is None:
        verifier.check_proof(rules, proof)
    elif reason := _native.check(rules, proof, WORK_LIMIT):
        raise Refused(reason)


def trim(rules: Rules, draft: bytes) -> bytes:
    """A proof from the steps of a draft, which need not end in the contradiction that it reaches."""
    return _native.trim(rules, draft, WORK_LIMIT).encode() if _native else draft + b"l\n"
