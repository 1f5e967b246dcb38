"""Checks a starcert certificate with nothing but Python's standard library.

    python verifier.py CERTIFICATE...

The puzzle's rules become constraints on cells. For `unique`, "not the stated solution" joins them.
Each step of the proof adds a constraint that follows from those before it, and the last is a
contradiction. So no solution exists but the one stated. A signature, if any, is ignored here.

Cells are numbered from 1, row by row. The literal c says that cell c holds a star (or a 1), and -c
that it does not.
"""

import base64
import hashlib
import json
import math
import re
import string
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

MAX_BYTES = 64 * 2**20
WORK_LIMIT = 2_000_000_000
ROOM_LIMIT = 300_000_000  # roughly in bytes
PAYLOAD_TYPE = "application/vnd.starcert.certificate+json"
KEYS = {"format", "version", "puzzle", "digest", "verdict", "solutions", "proof", "budget", "engines"}
STEP = re.compile(r"[a-z]( -?[1-9][0-9]{0,8})*")


class Refused(Exception):
    """The certificate does not prove its claim."""


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


def is_text(value: object, pattern: str) -> bool:
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


# The rules


class Rules(NamedTuple):
    cells: int
    symbols: str  # how a solution writes a false cell and a true one
    counts: list[tuple[list[int], int, bool]]  # of these cells, at most this many; and whether exactly
    clauses: list[list[int]]  # of these literals, at least one
    distinct: tuple[int, int]  # how many rows and columns must differ; they are the first counts
    digested: list[str]


@cache
def lines(width: int, height: int) -> list[list[int]]:
    rows = [list(range(row * width + 1, (row + 1) * width + 1)) for row in range(height)]
    return rows + [list(column) for column in zip(*rows)]


@cache
def blocks(n: int) -> list[tuple[list[int], int, bool]]:
    """Two cells touch exactly if some 2x2 block holds both."""
    return [([cell, cell + 1, cell + n, cell + n + 1], 1, False) for cell in range(1, n * n - n) if cell % n]


def given_cells(givens: Any, cells: int, symbols: str) -> list[list[int]]:
    need(is_text(givens, f"|(?=.*[^?])[{symbols}?]{{{cells}}}"), "the givens do not fit the grid")
    return [[cell if given == symbols[1] else -cell] for cell, given in enumerate(givens, 1) if given != "?"]


def star_battle(boards: Any, stars: Any, givens: Any) -> Rules:
    need(isinstance(boards, list) and 1 <= len(boards) <= 16, "a puzzle has 1 to 16 boards")
    need(all(is_text(board, r"[A-Za-z0-9*]{1,1024}") for board in boards), "a board is not a string of labels")
    need(type(stars) is int and 1 <= stars <= 1_000_000, "the star count is out of range")
    n = math.isqrt(len(boards[0]))
    units, digested, voids = list(lines(n, n)), [str(stars), givens], None
    for board in boards:
        regions = defaultdict(list)
        for cell, label in enumerate(board, 1):
            regions[label].append(cell)
        own_voids = regions.pop("*", [])
        need(len(board) == n * n and voids in (None, own_voids), "the boards do not share one square grid")
        need(len(regions) in (1, n), "a board has the wrong number of regions")
        voids = own_voids
        units += regions.values() if len(regions) > 1 else []
        letters = string.ascii_uppercase + string.ascii_lowercase
        digested.append(board.translate(str.maketrans(dict(zip(regions, letters)))))
    counts = [(unit, stars, True) for unit in units] + blocks(n)
    clauses = [[-cell] for cell in voids or []] + given_cells(givens, n * n, ".x")
    return Rules(n * n, ".x", counts, clauses, (0, 0), digested)


def takuzu(width: Any, height: Any, givens: Any, signs: Any, distinct_lines: Any) -> Rules:
    need(all(type(side) is int and side in range(2, 33, 2) for side in (width, height)), "a side is not allowed")
    need(isinstance(signs, list) and type(distinct_lines) is bool, "the signs or the rule of lines are malformed")
    units = lines(width, height)
    clauses = given_cells(givens, width * height, "01")
    triples = [line[at : at + 3] for line in units for at in range(len(line) - 2)]
    clauses += triples + [[-cell for cell in triple] for triple in triples]
    columns = [*string.ascii_uppercase, "AA", "AB", "AC", "AD", "AE", "AF"][:width]
    names = ["", *(f"{column}{row + 1}" for row in range(height) for column in columns)]
    pairs = sorted((a, b) for line in units for a, b in pairwise(line))
    possible = {f"{names[a]}{sign}{names[b]}": (a, b, sign) for a, b in pairs for sign in "=x"}
    need(all(isinstance(sign, str) and sign in possible for sign in signs), "a sign is not between neighbours")
    need(all(possible[a][:2] < possible[b][:2] for a, b in pairwise(signs)), "the signs are not in order")
    for a, b, sign in map(possible.__getitem__, signs):
        clauses += [[a, -b], [-a, b]] if sign == "=" else [[a, b], [-a, -b]]
    counts = [(line, len(line) // 2, True) for line in units]
    digested = [f"{width}x{height}", givens, " ".join(signs), "distinct" if distinct_lines else "any"]
    return Rules(width * height, "01", counts, clauses, (height, width) if distinct_lines else (0, 0), digested)


FAMILIES: dict[str, tuple[Callable[..., Rules], set[str]]] = {
    "star_battle": (star_battle, {"boards", "stars", "givens"}),
    "takuzu": (takuzu, {"width", "height", "givens", "signs", "distinct_lines"}),
}


def rules_of(puzzle: Any) -> Rules:
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make, keys = FAMILIES[puzzle["family"]]
    need(set(puzzle) == {"family", *keys}, "the puzzle has missing or unknown keys")
    return make(**{key: puzzle[key] for key in keys})


def true_cells(rules: Rules, solution: Any) -> set[int]:
    """Checks a solution against every rule."""
    need(is_text(solution, f"[{rules.symbols}]{{{rules.cells}}}"), "a solution does not fit the grid")
    true = {cell for cell, symbol in enumerate(solution, 1) if symbol == rules.symbols[1]}
    for number, (cells, most, exact) in enumerate(rules.counts, 1):
        held = len(true.intersection(cells))
        if held > most or (exact and held < most):
            raise Refused(f"a solution breaks rule {number}")
    for clause in rules.clauses:
        need(any((abs(lit) in true) == (lit > 0) for lit in clause), "a solution breaks a clue or a void")
    rows, columns = rules.distinct
    for group in rules.counts[:rows], rules.counts[rows : rows + columns]:
        patterns = {tuple(cell in true for cell in cells) for cells, _, _ in group}
        need(len(patterns) == len(group), "a solution has two equal lines")
    return true


def solutions_are_equal_in_size(rules: Rules) -> bool:
    """Whether exact counts divide the cells between them, so that every solution has equally many true."""
    covered: set[int] = set()
    for cells, _, exact in rules.counts:
        if exact and covered.isdisjoint(cells):
            covered.update(cells)
        if len(covered) == rules.cells:
            return True
    return False


def clause_against(rules: Rules, true: set[int]) -> list[int]:
    """The clause that every solution satisfies, except the one with just these cells true."""
    if solutions_are_equal_in_size(rules):
        # Any other solution lacks one of these. Proofs in format 1 rest on this shorter clause.
        return [-cell for cell in sorted(true)]
    return [-cell if cell in true else cell for cell in range(1, rules.cells + 1)]


# The proof


class Follower:
    """The constraints so far, and the literals that they force."""

    def __init__(self, rules: Rules, work: int) -> None:
        self.rules, self.work, self.room, self.step, self.contradicted = rules, work, ROOM_LIMIT, 0, False
        self.true: set[int] = set()
        self.forgotten: set[int] = set()
        self.watching: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
        self.summing: dict[int, list[tuple[int, dict[int, int], int]]] = defaultdict(list)
        for cells, most, exact in rules.counts:
            for sign in (1, -1) if exact else (1,):
                self.add_sum(dict.fromkeys(cells, sign), sign * most)
        for clause in rules.clauses:
            self.add_clause(clause)

    def pay(self, work: int, room: int = 0) -> None:
        self.work -= work
        self.room -= room
        need(self.work >= 0 and self.room >= 0, "checking it exceeds the work limit")

    def add_clause(self, literals: list[int]) -> None:
        self.pay(len(literals), room=300 + 40 * len(literals))
        clause = [lit for lit in dict.fromkeys(literals) if -lit not in self.true]
        if len(clause) < 2:
            self.contradicted |= not clause or self.leads_to_conflict(clause)
        for lit in clause[:2] if len(clause) > 1 else []:
            self.watching[lit].append((self.step, clause))

    def add_sum(self, coefficients: dict[int, int], bound: int) -> None:
        """The coefficients of the true cells add up to at most the bound."""
        self.pay(len(coefficients), room=300 + 200 * len(coefficients))
        # -w * star = w * (no star) - w, which makes every weight positive.
        weights = {cell if w > 0 else -cell: abs(w) for cell, w in coefficients.items() if w}
        bound -= sum(w for w in coefficients.values() if w < 0)
        for lit in weights:
            self.summing[lit].append((self.step, weights, bound))
        forced = self.forced_by(weights, bound)
        self.contradicted |= forced is None or self.leads_to_conflict(forced)

    def forced_by(self, weights: dict[int, int], bound: int) -> list[int] | None:
        self.pay(2 * len(weights))
        slack = bound - sum(w for lit, w in weights.items() if lit in self.true)
        return None if slack < 0 else [-lit for lit, w in weights.items() if w > slack and lit not in self.true]

    def leads_to_conflict(self, literals: list[int]) -> bool:
        """Makes these literals true, and all that they force."""
        true, queue = self.true, set(literals)
        while queue:
            lit = queue.pop()
            if -lit in true:
                return True
            if lit in true:
                continue
            true.add(lit)
            self.pay(10 + len(self.summing[lit]))
            for step, weights, bound in self.summing[lit]:
                forced = [] if step in self.forgotten else self.forced_by(weights, bound)
                if forced is None:
                    return True
                queue.update(forced)
            # A clause watches its first two literals; while neither is false, it forces nothing.
            for step, clause in self.watching.pop(-lit, []):
                self.pay(len(clause))
                if step in self.forgotten:
                    continue
                if clause[0] == -lit:
                    clause[0], clause[1] = clause[1], clause[0]
                spare = next((i for i in range(2, len(clause)) if -clause[i] not in true), 1)
                clause[1], clause[spare] = clause[spare], clause[1]
                self.watching[clause[1]].append((step, clause))
                if spare == 1:
                    queue.add(clause[0])
        return False

    def lemma(self, literals: list[int]) -> None:
        need(all(abs(lit) <= self.rules.cells for lit in literals), "it names a cell that is not in the grid")
        before = set(self.true)
        follows = self.contradicted or self.leads_to_conflict([-lit for lit in literals])
        self.true = before
        need(follows, "the lemma does not follow")
        self.add_clause(literals)

    def count(self, numbers: list[int]) -> None:
        need(numbers and len(numbers) % 2 == 0, "it needs pairs of a rule and a multiplier")
        need(rises(numbers[::2], len(self.rules.counts)), "its rules must exist and come in rising order")
        coefficients, bound = Counter[int](), 0
        for rule, multiplier in zip(numbers[::2], numbers[1::2]):
            cells, most, exact = self.rules.counts[rule - 1]
            need(exact or multiplier > 0, "it has a negative multiplier on a block")
            self.pay(len(cells))
            coefficients.update(dict.fromkeys(cells, multiplier))
            bound += multiplier * most
        self.add_sum(coefficients, bound)

    def distinct(self, numbers: list[int]) -> None:
        """Two parallel lines do not both have their 1s at exactly these positions."""
        pair, positions, (rows, columns) = numbers[:2], numbers[2:], self.rules.distinct
        parallel = len(pair) == 2 and rises(pair, rows + columns) and (pair[0] <= rows) == (pair[1] <= rows)
        need(parallel, "it needs two parallel lines that must differ")
        (first, ones, _), (second, _, _) = (self.rules.counts[line - 1] for line in pair)
        half = len(positions) == ones and rises(positions, len(first))
        need(half, "it needs half of a line's positions, in rising order")
        self.add_clause([-line[position - 1] for line in (first, second) for position in positions])

    def forget(self, steps: list[int]) -> None:
        need(all(0 < step < self.step for step in steps), "it forgets a step that does not come before it")
        self.forgotten.update(steps)


def rises(numbers: list[int], highest: int) -> bool:
    return all(a < b for a, b in zip([0, *numbers], [*numbers, highest + 1]))


def follow(rules: Rules, proof: bytes, work: int = WORK_LIMIT) -> None:
    follower = Follower(rules, work)
    kinds = {"l": follower.lemma, "c": follower.count, "d": follower.distinct, "f": follower.forget}
    start = 0
    while (end := proof.find(b"\n", start)) >= 0:
        follower.step += 1
        line, start = proof[start:end].decode("latin-1"), end + 1
        try:
            need(len(line) <= 32768 and STEP.fullmatch(line), "it is not written as a step")
            need(line[0] in kinds, "it is of no known kind")
            follower.pay(200 + len(line) + len(follower.true))
            kinds[line[0]]([int(number) for number in line.split()[1:]])
        except Refused as refusal:
            raise Refused(f"step {follower.step}: {refusal}") from None
    need(proof == b"l\n" or proof.endswith(b"\nl\n"), "the proof does not end in a contradiction")


# The certificate


def parse(data: bytes, most_parts: int = 10_000) -> dict[str, Any]:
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
        document = json.loads(data.decode("utf-8-sig"), object_pairs_hook=pairs, **numbers)
    except (ValueError, RecursionError) as error:
        raise Refused(f"it is not JSON: {error}") from None
    need(isinstance(document, dict), "it is not a JSON object")
    return dict(document)


def from_base64(text: Any, what: str) -> bytes:
    try:
        data = base64.b64decode(text)
    except (ValueError, TypeError):
        data = b""
    need(base64.b64encode(data).decode() == text, f"{what} is not base64")
    return data


def unwrap(data: bytes, payload_type: str, most_parts: int = 10_000) -> dict[str, Any]:
    """The document, out of its signed envelope if it is in one."""
    outer = parse(data, most_parts)
    if outer.get("payloadType") != payload_type:
        return outer
    need(set(outer) == {"payloadType", "payload", "signatures"}, "the envelope has missing or unknown keys")
    return parse(from_base64(outer["payload"], "the envelope's payload"), most_parts)


def open_certificate(data: bytes) -> dict[str, Any]:
    document = unwrap(data, PAYLOAD_TYPE)
    need(document.get("format") == "starcert-certificate", "it is not a starcert certificate")
    need(type(document.get("version")) is int and document["version"] == 1, "its format version is unknown")
    need(set(document) == KEYS, "it has missing or unknown keys")
    return document


def proof_of(document: dict[str, Any]) -> bytes:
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
    rules, solutions, verdict = rules_of(document["puzzle"]), document["solutions"], document["verdict"]
    digest = hashlib.sha256("\n".join([document["puzzle"]["family"], *rules.digested]).encode()).hexdigest()
    need(document["digest"] == digest, "the digest is not that of the puzzle")
    verdicts = ["none", "unique", "multiple"]
    need(verdict in verdicts, "the verdict is not none, unique or multiple")
    fitting = isinstance(solutions, list) and len(solutions) == verdicts.index(verdict)
    need(fitting, "the number of solutions does not fit the verdict")
    found = [true_cells(rules, solution) for solution in solutions]
    if verdict == "multiple":
        need(found[0] != found[1], "the two solutions are the same")
        need(document["proof"] is None, "a verdict of multiple takes no proof")
    if verdict == "unique":
        rules.clauses.append(clause_against(rules, found[0]))
    return rules


def verify(data: bytes, follow: Callable[[Rules, bytes], None] = follow) -> dict[str, Any]:
    """The certificate's contents, if it proves them. Raises Refused otherwise."""
    document = open_certificate(data)
    rules = premises(document)
    if document["verdict"] != "multiple":
        follow(rules, proof_of(document))
    return document


def main(paths: list[str]) -> int:
    status = 0 if paths else 2
    for path in paths:
        try:
            with open(path, "rb") as file:
                document = verify(file.read(MAX_BYTES + 1))
            print(f"{path}: valid: the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}")
        except (Refused, OSError) as error:
            print(f"{path}: NOT VALID: {error}")
            status = 1
    if not paths:
        print(__doc__)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
