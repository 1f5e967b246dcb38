"""Checks a starcert certificate, of a puzzle or of a book, with nothing but Python's standard library.

The puzzle's rules become constraints on variables. For `unique`, "not the stated solution" joins them.
Each step of the proof adds a constraint that follows from those before it, and the last is a
contradiction. So no solution exists but the one stated. A signature, if any, is ignored here.

Variables are numbered from 1. The literal v says that variable v is true, and -v that it is false.
"""

# Joined from the files in verifier_parts/ by `make verifier`. Change those, not this.

import argparse
import base64
import hashlib
import json
import math
import os
import re
import string
import sys
import zipfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

# Refusing


class Refused(Exception):
    """The certificate does not prove its claim."""


def need(condition: object, otherwise: str) -> None:
    """Refuses the certificate, for this reason, unless the condition holds."""
    if not condition:
        raise Refused(otherwise)


def is_text(value: object, pattern: str) -> bool:
    """Whether a value from a certificate is a string that matches the whole pattern."""
    return isinstance(value, str) and re.fullmatch(pattern, value) is not None


# Rules, and what it is to obey them


class Count(NamedTuple):
    """At most `most` of these variables are true; or, if `exact`, just so many."""

    variables: list[int]
    most: int
    exact: bool


class Rules(NamedTuple):
    """A puzzle as constraints on variables."""

    variables: int
    symbols: str  # how a solution writes a false variable and a true one
    counts: list[Count]
    clauses: list[list[int]]  # of these literals, at least one is true
    distinct: tuple[int, int]  # how many rows and columns must differ; they are the first counts
    digest_lines: list[str]


def true_variables(rules: Rules, solution: Any) -> set[int]:
    """The variables that are true in a stated solution. Refuses one that breaks any rule."""
    need(is_text(solution, f"[{rules.symbols}]{{{rules.variables}}}"), "a solution does not fit the grid")
    true = {variable for variable, symbol in enumerate(solution, 1) if symbol == rules.symbols[1]}
    for number, (variables, most, exact) in enumerate(rules.counts, 1):
        held = len(true.intersection(variables))
        if held > most or (exact and held < most):
            raise Refused(f"a solution breaks rule {number}")
    for clause in rules.clauses:
        need(any((abs(literal) in true) == (literal > 0) for literal in clause), "a solution breaks a clue or a void")
    rows, columns = rules.distinct
    for parallel in rules.counts[:rows], rules.counts[rows : rows + columns]:
        patterns = {tuple(variable in true for variable in line.variables) for line in parallel}
        need(len(patterns) == len(parallel), "a solution has two equal lines")
    return true


def solutions_are_equal_in_size(rules: Rules) -> bool:
    """Whether exact counts divide the variables between them, so that every solution has equally many true."""
    uncovered = set(range(1, rules.variables + 1))
    for count in rules.counts:
        if count.exact and uncovered.issuperset(count.variables):
            uncovered.difference_update(count.variables)
        if not uncovered:
            return True
    return False


def clause_against(rules: Rules, true: set[int]) -> list[int]:
    """The clause that every solution satisfies, except the one with just these variables true."""
    if solutions_are_equal_in_size(rules):
        # Any other solution lacks one of these. Proofs in format 1 rest on this shorter clause.
        return [-variable for variable in sorted(true)]
    return [-variable if variable in true else variable for variable in range(1, rules.variables + 1)]


# Grids. Variable c is true if cell c, counted from 1 and row by row, holds a star or a 1


@cache
def grid_lines(width: int, height: int) -> list[list[int]]:
    """The rows, then the columns."""
    rows = [list(range(row * width + 1, (row + 1) * width + 1)) for row in range(height)]
    return rows + [list(column) for column in zip(*rows)]


def given_clauses(givens: Any, cells: int, symbols: str) -> list[list[int]]:
    """A clause of one literal for each given."""
    if givens == "":
        return []
    need(is_text(givens, f"[{symbols}?]{{{cells}}}") and givens.strip("?"), "the givens do not fit the grid")
    return [[cell if given == symbols[1] else -cell] for cell, given in enumerate(givens, 1) if given != "?"]


# The rules of Star Battle


@cache
def no_touching(size: int) -> list[Count]:
    """Two cells touch exactly if some 2x2 block holds both."""
    corners = (row * size + column + 1 for row in range(size - 1) for column in range(size - 1))
    return [Count([cell, cell + 1, cell + size, cell + size + 1], 1, exact=False) for cell in corners]


def star_battle(boards: Any, stars: Any, givens: Any) -> Rules:
    """So many stars in each row, column and region of every board, and none touching."""
    need(isinstance(boards, list) and 1 <= len(boards) <= 16, "a puzzle has 1 to 16 boards")
    need(all(is_text(board, r"[A-Za-z0-9*]{1,1024}") for board in boards), "a board is not a string of labels")
    need(type(stars) is int and 1 <= stars <= 1_000_000, "the star count is out of range")
    size = math.isqrt(len(boards[0]))
    voids = [cell for cell, label in enumerate(boards[0], 1) if label == "*"]
    units = list(grid_lines(size, size))
    digest_lines = [str(stars), givens]
    for board in boards:
        regions = defaultdict(list)
        for cell, label in enumerate(board, 1):
            regions[label].append(cell)
        need(len(board) == size * size and regions.pop("*", []) == voids, "the boards do not share one square grid")
        need(len(regions) in (1, size), "a board has the wrong number of regions")
        if len(regions) > 1:
            units += regions.values()
        renaming = dict(zip(regions, string.ascii_uppercase + string.ascii_lowercase))
        digest_lines.append(board.translate(str.maketrans(renaming)))
    counts = [Count(unit, stars, True) for unit in units] + no_touching(size)
    clauses = [[-cell] for cell in voids] + given_clauses(givens, size * size, ".x")
    return Rules(size * size, ".x", counts, clauses, (0, 0), digest_lines)


# The rules of Takuzu and Tango


def sign_clauses(width: int, height: int, signs: list[Any]) -> list[list[int]]:
    """The cells beside = are alike, and those beside x differ."""
    columns = [*string.ascii_uppercase, "AA", "AB", "AC", "AD", "AE", "AF"][:width]
    names = dict(enumerate((f"{column}{row + 1}" for row in range(height) for column in columns), 1))
    neighbours = [pair for line in grid_lines(width, height) for pair in pairwise(line)]
    cells_beside = {f"{names[a]}{mark}{names[b]}": (a, b) for a, b in neighbours for mark in "=x"}
    need(all(isinstance(sign, str) and sign in cells_beside for sign in signs), "a sign is not between neighbours")
    need(all(cells_beside[sign] < cells_beside[after] for sign, after in pairwise(signs)), "the signs are not in order")
    clauses = []
    for sign in signs:
        a, b = cells_beside[sign]
        clauses += [[a, -b], [-a, b]] if "=" in sign else [[a, b], [-a, -b]]
    return clauses


def takuzu(width: Any, height: Any, givens: Any, signs: Any, distinct_lines: Any) -> Rules:
    """Half of each line is 1s, no three in a row are alike, and every sign holds."""
    need(all(type(side) is int and side in range(2, 33, 2) for side in (width, height)), "a side is not allowed")
    need(isinstance(signs, list) and type(distinct_lines) is bool, "the signs or the rule of lines are malformed")
    lines = grid_lines(width, height)
    counts = [Count(line, len(line) // 2, exact=True) for line in lines]
    triples = [line[at : at + 3] for line in lines for at in range(len(line) - 2)]
    clauses = given_clauses(givens, width * height, "01")
    clauses += triples + [[-cell for cell in triple] for triple in triples]
    clauses += sign_clauses(width, height, signs)
    digest_lines = [f"{width}x{height}", givens, " ".join(signs), "distinct" if distinct_lines else "any"]
    return Rules(width * height, "01", counts, clauses, (height, width) if distinct_lines else (0, 0), digest_lines)


# The families

# For each: what makes its rules, and the keys of a puzzle, which are that function's arguments.
FAMILIES: dict[str, tuple[Callable[..., Rules], set[str]]] = {
    "star_battle": (star_battle, {"boards", "stars", "givens"}),
    "takuzu": (takuzu, {"width", "height", "givens", "signs", "distinct_lines"}),
}


def rules_of(puzzle: Any) -> Rules:
    """The rules of a certificate's puzzle. Refuses anything that is not exactly a puzzle."""
    need(isinstance(puzzle, dict) and puzzle.get("family") in list(FAMILIES), "the puzzle's family is unknown")
    make_rules, keys = FAMILIES[puzzle["family"]]
    need(set(puzzle) == {"family", *keys}, "the puzzle has missing or unknown keys")
    return make_rules(**{key: puzzle[key] for key in keys})


# The proof checker

WORK_LIMIT = 2_000_000_000  # roughly in literals looked at
MEMORY_LIMIT = 300_000_000  # roughly in bytes
STEP = re.compile(r"[a-z]( -?[1-9][0-9]{0,8})*")


class Sum(NamedTuple):
    """The weights of the true literals add up to at most the bound."""

    step: int
    weights: dict[int, int]  # all positive
    bound: int


def rises(numbers: list[int], highest: int) -> bool:
    """Whether the numbers are from 1 to `highest`, each above the one before."""
    return all(a < b for a, b in pairwise([0, *numbers, highest + 1]))


class ProofChecker:
    """The constraints so far, and the literals that they force."""

    def __init__(self, rules: Rules, work: int) -> None:
        self.rules = rules
        self.work_left = work
        self.memory_left = MEMORY_LIMIT
        self.step = 0
        self.contradicted = False
        self.true: set[int] = set()
        self.forgotten: set[int] = set()
        self.clauses_watching: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)  # each with its step
        self.sums_with: dict[int, list[Sum]] = defaultdict(list)
        for variables, most, exact in rules.counts:
            self.add_sum(dict.fromkeys(variables, 1), most)
            if exact:
                self.add_sum(dict.fromkeys(variables, -1), -most)
        for clause in rules.clauses:
            self.add_clause(clause)

    def pay(self, work: int, memory: int = 0) -> None:
        self.work_left -= work
        self.memory_left -= memory
        need(self.work_left >= 0 and self.memory_left >= 0, "checking it exceeds the work limit")

    def add_clause(self, literals: list[int]) -> None:
        """At least one of the literals is true."""
        self.pay(len(literals), memory=300 + 40 * len(literals))
        clause = [literal for literal in dict.fromkeys(literals) if -literal not in self.true]
        if len(clause) > 1:
            for literal in clause[:2]:
                self.clauses_watching[literal].append((self.step, clause))
        elif not clause or self.leads_to_conflict(clause):
            self.contradicted = True

    def add_sum(self, coefficients: dict[int, int], bound: int) -> None:
        """The coefficients of the true variables add up to at most the bound."""
        self.pay(len(coefficients), memory=300 + 200 * len(coefficients))
        weights = {}
        for variable, coefficient in coefficients.items():
            if coefficient > 0:
                weights[variable] = coefficient
            elif coefficient < 0:  # -w * x = w * (not x) - w
                weights[-variable] = -coefficient
                bound -= coefficient
        added = Sum(self.step, weights, bound)
        for literal in weights:
            self.sums_with[literal].append(added)
        forced = self.forced_by(added)
        if forced is None or self.leads_to_conflict(forced):
            self.contradicted = True

    def forced_by(self, constraint: Sum) -> list[int] | None:
        """The literals that a sum forces now, or None if it can't hold."""
        _, weights, bound = constraint
        self.pay(2 * len(weights))
        slack = bound - sum(weight for literal, weight in weights.items() if literal in self.true)
        if slack < 0:
            return None
        return [-literal for literal, weight in weights.items() if weight > slack and literal not in self.true]

    def forced_by_clauses(self, falsified: int) -> list[int]:
        """A clause watches its first two literals; while neither is false, it forces nothing."""
        forced = []
        for step, clause in self.clauses_watching.pop(falsified, []):
            self.pay(len(clause))
            if step in self.forgotten:
                continue
            if clause[0] == falsified:
                clause[0], clause[1] = clause[1], clause[0]
            for at in range(2, len(clause)):
                if -clause[at] not in self.true:
                    clause[1], clause[at] = clause[at], clause[1]
                    break
            else:
                forced.append(clause[0])
            self.clauses_watching[clause[1]].append((step, clause))
        return forced

    def leads_to_conflict(self, literals: list[int]) -> bool:
        """Makes these literals true, and all that they force."""
        queue = set(literals)
        while queue:
            literal = queue.pop()
            if -literal in self.true:
                return True
            if literal in self.true:
                continue
            self.true.add(literal)
            self.pay(10 + len(self.sums_with[literal]))
            for constraint in self.sums_with[literal]:
                if constraint.step not in self.forgotten:
                    forced = self.forced_by(constraint)
                    if forced is None:
                        return True
                    queue.update(forced)
            queue.update(self.forced_by_clauses(-literal))
        return False

    def lemma(self, literals: list[int]) -> None:
        """A clause whose denial propagates to a conflict: reverse unit propagation, or RUP."""
        in_range = all(abs(literal) <= self.rules.variables for literal in literals)
        need(in_range, "it names a cell that is not in the grid")
        before = set(self.true)
        follows = self.contradicted or self.leads_to_conflict([-literal for literal in literals])
        self.true = before
        need(follows, "the lemma does not follow")
        self.add_clause(literals)

    def counting_step(self, numbers: list[int]) -> None:
        """A sum of multiples of the counts. Only an exact one may be subtracted."""
        need(numbers and len(numbers) % 2 == 0, "it needs pairs of a rule and a multiplier")
        cited, multipliers = numbers[::2], numbers[1::2]
        need(rises(cited, len(self.rules.counts)), "its rules must exist and come in rising order")
        coefficients = Counter[int]()
        bound = 0
        for rule, multiplier in zip(cited, multipliers):
            variables, most, exact = self.rules.counts[rule - 1]
            need(exact or multiplier > 0, "it has a negative multiplier on a block")
            self.pay(len(variables))
            coefficients.update(dict.fromkeys(variables, multiplier))
            bound += multiplier * most
        self.add_sum(coefficients, bound)

    def distinct_lines(self, numbers: list[int]) -> None:
        """Two parallel lines do not both have their 1s at exactly these positions."""
        pair, positions = numbers[:2], numbers[2:]
        rows, columns = self.rules.distinct
        are_parallel = len(pair) == 2 and rises(pair, rows + columns) and (pair[0] <= rows) == (pair[1] <= rows)
        need(are_parallel, "it needs two parallel lines that must differ")
        first, second = (self.rules.counts[line - 1] for line in pair)
        is_half = len(positions) == first.most and rises(positions, len(first.variables))
        need(is_half, "it needs half of a line's positions, in rising order")
        self.add_clause([-line.variables[position - 1] for line in (first, second) for position in positions])

    def forget(self, steps: list[int]) -> None:
        """The constraints of these steps take no further part."""
        need(all(0 < step < self.step for step in steps), "it forgets a step that does not come before it")
        self.forgotten.update(steps)


def check_proof(rules: Rules, proof: bytes, work: int = WORK_LIMIT) -> None:
    """Raises Refused, naming the step, unless the proof shows that the rules can't all hold."""
    checker = ProofChecker(rules, work)
    kinds = {"l": checker.lemma, "c": checker.counting_step, "d": checker.distinct_lines, "f": checker.forget}
    start = 0
    while (end := proof.find(b"\n", start)) >= 0:
        checker.step += 1
        line = proof[start:end].decode("latin-1")
        start = end + 1
        try:
            need(len(line) <= 32768 and STEP.fullmatch(line), "it is not written as a step")
            need(line[0] in kinds, "it is of no known kind")
            checker.pay(200 + len(line) + len(checker.true))
            kinds[line[0]]([int(number) for number in line.split()[1:]])
        except Refused as refusal:
            raise Refused(f"step {checker.step}: {refusal}") from None
    need(proof == b"l\n" or proof.endswith(b"\nl\n"), "the proof does not end in a contradiction")


# The certificate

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


# A book certificate, and the archive beside it that holds a certificate for each row

BOOK_FORMAT = "starcert-book-certificate"
BOOK_PAYLOAD_TYPE = "application/vnd.starcert.book-certificate+json"
BOOK_KEYS = {"format", "version", "books", "archive_sha256", "passed"}
MOST_BOOK_PARTS = 1_000_000
ARCHIVE = "certificates.zip"
INDEX = "rows.jsonl"  # in the archive
LONGEST_INDEX_LINE = 2**20
ROW_VERDICTS = ("unique", "none", "multiple", "unknown", "invalid")


class Row(NamedTuple):
    """A line of the archive's index. Books and rows count from 1."""

    book: int
    row: int
    verdict: str
    certificate: bytes | None


def is_book_certificate(data: bytes) -> bool:
    """A guess from its look alone. A wrong guess is safe, since each verifier refuses the other kind."""
    return f'"{BOOK_FORMAT}"'.encode() in data or f'"{BOOK_PAYLOAD_TYPE}"'.encode() in data


def member_name(book: int, row: int) -> str:
    """The name of a row's certificate in the archive. It goes by position, so that no puzzle's name decides it."""
    return f"{book:03}/{row:07}.json"


def open_book_certificate(data: bytes) -> dict[str, Any]:
    """A book certificate's contents, not yet verified."""
    document = unwrap(data, BOOK_PAYLOAD_TYPE, MOST_BOOK_PARTS)
    need(document.get("format") == BOOK_FORMAT, "it is not a book certificate")
    need(type(document.get("version")) is int and document["version"] == 1, "its format version is unknown")
    need(set(document) == BOOK_KEYS, "it has missing or unknown keys")
    need(isinstance(document["books"], list) and document["books"], "it lists no book")
    for book in document["books"]:
        need(isinstance(book, dict) and set(book) == {"file", "sha256", "verdicts"}, "a book is malformed")
        need(is_text(book["file"], "(?s).*") and is_text(book["sha256"], "[0-9a-f]*"), "a book is malformed")
    return document


@contextmanager
def open_archive(document: dict[str, Any], folder: str) -> Iterator[zipfile.ZipFile]:
    """The archive that the certificate was issued with."""
    try:
        with open(os.path.join(folder, ARCHIVE), "rb") as file:
            intact = hashlib.file_digest(file, "sha256").hexdigest() == document["archive_sha256"]
            need(intact, f"{ARCHIVE} is not the archive that it was issued with")
            archive = zipfile.ZipFile(file)
            need(len(set(archive.namelist())) == len(archive.namelist()), "the archive holds a name twice")
            compressions = {member.compress_type for member in archive.infolist()}
            need(compressions <= {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}, "the archive is not deflated")
            yield archive
    except Refused:
        raise
    except (OSError, EOFError, KeyError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise Refused(f"{ARCHIVE}, beside it, can't be read: {getattr(error, 'strerror', error)}") from None


def _indexed_rows(archive: zipfile.ZipFile) -> Iterator[Row]:
    members_read = 1  # the index itself
    with archive.open(INDEX) as index:
        while line := index.readline(LONGEST_INDEX_LINE):
            record = parse(line)
            book, row, verdict = record.get("book"), record.get("row"), record.get("verdict")
            if type(book) is not int or type(row) is not int or verdict not in ROW_VERDICTS:
                raise Refused(f"a line of {INDEX} is malformed")
            place = f"book {book}, row {row}"
            certificate = None
            if record.get("certified"):
                members_read += 1
                with archive.open(member_name(book, row)) as member:
                    certificate = member.read(MAX_BYTES + 1)
                need(len(certificate) <= MAX_BYTES, f"{place}: its certificate is above 64 MiB")
            else:
                need(verdict not in ("unique", "none"), f"{place}: it is called {verdict} without a certificate")
            yield Row(book, row, str(verdict), certificate)
    need(members_read == len(archive.namelist()), "the archive holds something that no row accounts for")


def rows_of(document: dict[str, Any], archive: zipfile.ZipFile) -> Iterator[Row]:
    """Every row, with its certificate not yet verified. They must be in order, and add up to the books' totals."""
    books = document["books"]
    tallies: list[Counter[str]] = []
    for row in _indexed_rows(archive):
        if row.book == len(tallies) + 1:
            tallies.append(Counter())
        need(1 <= row.book == len(tallies) <= len(books), "the rows are not those of its books")
        tallies[-1][row.verdict] += 1
        need(row.row == tallies[-1].total(), f"{books[row.book - 1]['file']}: the rows are not numbered in order")
        yield row
    need(len(tallies) == len(books), "one of its books has no rows")
    for book, tally in zip(books, tallies):
        need(dict(tally) == book["verdicts"], f"{book['file']}: its totals are not those of its rows")


def verify_book(data: bytes, folder: str) -> Iterator[tuple[Row, dict[str, Any] | None]]:
    """Each row, with its puzzle if it has a certificate. The book is valid only if this runs to its end."""
    document = open_book_certificate(data)
    with open_archive(document, folder) as archive:
        for row in rows_of(document, archive):
            if row.certificate is None:
                yield row, None
                continue
            place = f"book {row.book}, row {row.row}"
            try:
                proved = verify(row.certificate)
            except Refused as refusal:
                raise Refused(f"{place}: {refusal}") from None
            need(proved["verdict"] == row.verdict, f"{place}: its certificate says {proved['verdict']}")
            yield row, proved["puzzle"]


# The command


def _claim_of_book(data: bytes, folder: str, listing: bool) -> str:
    verdicts = Counter[str]()
    lines = []
    for row, puzzle in verify_book(data, folder):
        verdicts[row.verdict] += 1
        if listing:
            lines.append(f"\n  book {row.book}, row {row.row}: {row.verdict}: {json.dumps(puzzle)}")
    tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())
    advice = "" if listing else "; --list prints them, to compare with your book"
    return f"its puzzles are {tally}{advice}{''.join(lines)}"


def _claim(path: str, listing: bool) -> str:
    """What the certificate proves. Raises Refused if it doesn't."""
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if is_book_certificate(data):
        return _claim_of_book(data, os.path.dirname(path), listing)
    document = verify(data)
    return f"the verdict is {document['verdict']} for {json.dumps(document['puzzle'])}"


def main(arguments: list[str]) -> int:
    """The exit status: 0 if every certificate is valid."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="+", metavar="CERTIFICATE", help="of a puzzle, or of a book beside its archive")
    parser.add_argument("--list", action="store_true", help="print every puzzle of a book")
    options = parser.parse_args(arguments)
    status = 0
    for path in options.paths:
        try:
            print(f"{path}: valid: {_claim(path, options.list)}")
        except (Refused, OSError) as error:
            print(f"{path}: NOT VALID: {error}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
