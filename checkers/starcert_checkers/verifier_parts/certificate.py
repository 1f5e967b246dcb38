"""The certificate"""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable
from typing import Any

from .families import rules_of
from .proof import check_proof
from .refusal import Refused, is_text, need
from .rules import Rules, clause_against, true_variables

MAX_BYTES = 64 * 2**20
PAYLOAD_TYPE = "application/vnd.starcert.certificate+json"
KEYS = {"format", "version", "puzzle", "digest", "verdict", "solutions", "proof", "budget", "engines"}
SOLUTIONS_STATED = {"none": 0, "unique": 1, "multiple": 2}


def parse(data: bytes, most_parts: int = 10_000, any_numbers: bool = False) -> dict[str, Any]:
    """A JSON object, under stricter rules than JSON's own, so that it can't mean two things or take much memory."""

    def pairs(items: list[tuple[str, Any]]) -> dict[str, Any]:
        need(len(dict(items)) == len(items), "a JSON key is repeated")
        return dict(items)

    def integer(text: str) -> int:
        need(is_text(text, "[0-9]{1,19}"), "a number is negative, too large or not whole")
        return int(text)

    need(len(data) <= MAX_BYTES, "it is larger than the limit of 64 MiB")
    need(sum(map(data.count, (b"[", b"{", b","))) <= most_parts, "it has too many parts to be a certificate")
    try:
        numbers: dict[str, Any] = {"parse_int": integer, "parse_float": integer, "parse_constant": integer}
        document = json.loads(data.decode("utf-8-sig"), object_pairs_hook=pairs, **({} if any_numbers else numbers))
    except (ValueError, RecursionError) as error:
        raise Refused(f"it is not JSON: {error}") from None
    need(isinstance(document, dict), "it is not a JSON object")
    return dict(document)


def from_base64(text: Any, what: str) -> bytes:
    """Refuses all but the one spelling that an encoder writes."""
    try:
        data = base64.b64decode(text)
    except (ValueError, TypeError):
        data = b""
    need(base64.b64encode(data).decode() == text, f"{what} is not base64")
    return data


def from_any_base64(text: Any, what: str) -> bytes:
    """An envelope may also use the URL-safe alphabet, and leave out the padding."""
    need(isinstance(text, str), f"{what} is not base64")
    standard = text.replace("-", "+").replace("_", "/")
    return from_base64(standard + "=" * (-len(standard) % 4), what)


def parse_outer(data: bytes, payload_type: str, most_parts: int) -> dict[str, Any]:
    """A file's JSON. An envelope may hold keys of other people's, with any numbers under them."""
    outer = parse(data, most_parts, any_numbers=True)
    return outer if outer.get("payloadType") == payload_type else parse(data, most_parts)


def unwrap(data: bytes, payload_type: str, most_parts: int = 10_000) -> dict[str, Any]:
    """The document, out of its signed envelope if it is in one."""
    outer = parse_outer(data, payload_type, most_parts) if b"payloadType" in data else parse(data, most_parts)
    if outer.get("payloadType") != payload_type:
        return outer
    need({"payload", "signatures"} <= set(outer), "the envelope has missing keys")
    # Other keys are ignored, as DSSE asks. But none may make the envelope look like a certificate itself.
    need(not (KEYS - {"version"}) & set(outer), "the envelope has a certificate's keys beside its payload")
    return parse(from_any_base64(outer["payload"], "the envelope's payload"), most_parts)


def open_certificate(data: bytes) -> dict[str, Any]:
    """A certificate's contents, not yet verified."""
    document = unwrap(data, PAYLOAD_TYPE)
    need(document.get("format") == "starcert-certificate", "it is not a starcert certificate")
    need(type(document.get("version")) is int and document["version"] == 1, "its format version is unknown")
    need(set(document) == KEYS, "it has missing or unknown keys")
    return document


def proof_of(document: dict[str, Any]) -> bytes:
    """The proof's text."""
    need(document["proof"], "the proof is missing")
    inflater = zlib.decompressobj()
    try:
        proof = inflater.decompress(from_base64(document["proof"], "the proof"), MAX_BYTES + 1)
    except zlib.error:
        raise Refused("the proof is not zlib data") from None
    need(len(proof) <= MAX_BYTES, "the proof, decompressed, is larger than the limit of 64 MiB")
    need(inflater.eof and not inflater.unused_data, "the proof is cut short or has something after it")
    return proof


def premises(document: dict[str, Any]) -> Rules:
    """Checks all but the proof. Returns what the proof has to show impossible."""
    rules = rules_of(document["puzzle"])
    solutions, verdict = document["solutions"], document["verdict"]
    digest = hashlib.sha256("\n".join([document["puzzle"]["family"], *rules.digest_lines]).encode()).hexdigest()
    need(document["digest"] == digest, "the digest is not that of the puzzle")
    need(verdict in list(SOLUTIONS_STATED), "the verdict is not none, unique or multiple")
    fitting = isinstance(solutions, list) and len(solutions) == SOLUTIONS_STATED[verdict]
    need(fitting, "the number of solutions does not fit the verdict")
    found = [true_variables(rules, solution) for solution in solutions]
    if verdict == "multiple":
        need(found[0] != found[1], "the two solutions are the same")
        need(document["proof"] is None, "a verdict of multiple takes no proof")
    if verdict == "unique":
        rules.clauses.append(clause_against(rules, found[0]))
    return rules


def verify(data: bytes, check: Callable[[Rules, bytes], None] = check_proof) -> dict[str, Any]:
    """The certificate's contents, if it proves them. Raises Refused otherwise."""
    document = open_certificate(data)
    rules = premises(document)
    if document["verdict"] != "multiple":
        check(rules, proof_of(document))
    return document
