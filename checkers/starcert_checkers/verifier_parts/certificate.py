"""The certificate"""

import base64
import hashlib
import json
import zlib
from collections.abc import Callable
from typing import Any

from .proof import check_proof
from .refusal import Refused, is_text, need
from .registry import rules_of
from .rules import Rules, clause_against, true_variables

MAX_BYTES = 64 * 2**20
PAYLOAD_TYPE = "application/vnd.starcert.certificate+json"
KEYS = {"format", "version", "puzzle", "digest", "verdict", "solutions", "proof", "budget", "engines"}
KEYS_OF_VERSION = {1: KEYS, 2: KEYS | {"witnesses"}, 3: KEYS | {"witnesses"}}
MOST_PARTS = {1: 10_000, 2: 5_000_000, 3: 5_000_000}  # by version
NUMBERS = {1: "[0-9]{1,19}", 2: "-?[0-9]{1,19}", 3: "-?[0-9]{1,19}"}
SOLUTIONS_STATED = {"none": 0, "unique": 1, "multiple": 2}


def parse(data: bytes, most_parts: int = MOST_PARTS[1], numbers: str | None = NUMBERS[1]) -> dict[str, Any]:
    """A JSON object, under stricter rules than JSON's own, so that it can't mean two things or take much memory."""

    def pairs(items: list[tuple[str, Any]]) -> dict[str, Any]:
        need(len(dict(items)) == len(items), "a JSON key is repeated")
        return dict(items)

    def integer(text: str) -> int:
        need(is_text(text, numbers or "") and text != "-0", "a number is negative, too large or not whole")
        return int(text)

    need(len(data) <= MAX_BYTES, "it is larger than the limit of 64 MiB")
    need(sum(map(data.count, (b"[", b"{", b","))) <= most_parts, "it has too many parts to be a certificate")
    try:
        strict: dict[str, Any] = {"parse_int": integer, "parse_float": integer, "parse_constant": integer}
        document = json.loads(data.decode("utf-8-sig"), object_pairs_hook=pairs, **(strict if numbers else {}))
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


def is_signed(data: bytes) -> bool:
    """Whether a valid certificate, of a puzzle or of a book, is in an envelope. No signature is checked here."""
    return b"payloadType" in data and "payloadType" in parse(data, MOST_PARTS[2], numbers=None)


def unwrap(data: bytes, payload_type: str, most_parts: int = MOST_PARTS[1]) -> bytes:
    """The document, out of its signed envelope if it is in one. That may hold other people's keys and numbers."""
    outer = parse(data, most_parts, numbers=None) if b"payloadType" in data else {}
    if outer.get("payloadType") != payload_type:
        return data
    need({"payload", "signatures"} <= set(outer), "the envelope has missing keys")
    # Other keys are ignored, as DSSE asks. But none may make the envelope look like a certificate itself.
    need(not (KEYS - {"version"}) & set(outer), "the envelope has a certificate's keys beside its payload")
    return from_any_base64(outer["payload"], "the envelope's payload")


def open_certificate(data: bytes) -> dict[str, Any]:
    """A certificate's contents, not yet verified."""
    data = unwrap(data, PAYLOAD_TYPE, MOST_PARTS[2 if b'"witnesses"' in data else 1])
    limits = 2 if b'"witnesses"' in data else 1  # the version that it looks like
    document = parse(data, MOST_PARTS[limits], NUMBERS[limits])
    need(document.get("format") == "starcert-certificate", "it is not a starcert certificate")
    version = document.get("version")
    if type(version) is not int or version not in KEYS_OF_VERSION:
        raise Refused("its format version is unknown")
    need(set(document) == KEYS_OF_VERSION[version], "it has missing or unknown keys")
    return document if min(version, 2) == limits else parse(data, MOST_PARTS[version], NUMBERS[version])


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


def digest_of(puzzle: dict[str, Any], rules: Rules) -> str:
    """Covers every rule. From format 2 on, that is the puzzle's own JSON in one fixed spelling."""
    lines = rules.digest_lines if rules.version == 1 else [json.dumps(puzzle, sort_keys=True, separators=(",", ":"))]
    return hashlib.sha256("\n".join([puzzle["family"], *lines]).encode()).hexdigest()


def stated_solutions(document: dict[str, Any], rules: Rules) -> list[set[int]]:
    """The shown variables that are true in each. Refuses a solution that breaks a rule."""
    solutions = document["solutions"]
    fitting = isinstance(solutions, list) and len(solutions) == SOLUTIONS_STATED[document["verdict"]]
    need(fitting, "the number of solutions does not fit the verdict")
    need(all(isinstance(solution, str) for solution in solutions), "a solution does not fit the puzzle")
    if rules.version == 1:  # a solution is its own witness
        witnesses = [solution.translate(str.maketrans(".x", "01")) for solution in solutions]
    else:
        witnesses = document["witnesses"]
        need(isinstance(witnesses, list) and len(witnesses) == len(solutions), "each solution needs one witness")
    found = [true_variables(rules, witness) for witness in witnesses]
    need(list(map(rules.write, found)) == solutions, "a solution does not fit the puzzle, or its witness")
    return [{variable for variable in true if variable <= rules.shown} for true in found]


def premises(document: dict[str, Any]) -> Rules:
    """Checks all but the proof. Returns what the proof has to show impossible."""
    rules = rules_of(document["puzzle"], document["version"])
    verdict = document["verdict"]
    need(rules.version == document["version"], "its puzzle's family belongs to another version of the format")
    need(document["digest"] == digest_of(document["puzzle"], rules), "the digest is not that of the puzzle")
    need(verdict in list(SOLUTIONS_STATED), "the verdict is not none, unique or multiple")
    found = stated_solutions(document, rules)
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
