"""A second verifier, written from the manual's pages on the three formats alone.

It shares nothing with the product's checkers.
Format 2's puzzles become rules in second_lowering.py and second_games.py.
Format 3's do so in second_genres.py and second_variants.py, which share second_shapes.py.
Propagation is naive and has no work limit. It has no trusted keys, and so ignores signatures.
"""

import base64
import hashlib
import json
import re
import zlib
from collections import Counter
from functools import partial

from second_games import GAMES
from second_genres import GENRES
from second_lowering import ModelFamily, collect, fields, look_up, need, opposites, typed, unweighted
from second_variants import VARIANTS

LIMIT, LABELS = 64 << 20, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"
KEYS = "format version puzzle digest verdict solutions proof budget engines"
VERDICTS = ["none", "unique", "multiple"]  # each at the index that is its number of solutions
MAX_STEP_SIZE = 10**18
FAMILIES = {2: {"model": ModelFamily, **GAMES}, 3: VARIANTS | GENRES}  # by version

# By version: how many of the characters "[{," a certificate may hold, and how it may write a number.
MAX_PUNCTUATION = {1: 10_000, 2: 5_000_000, 3: 5_000_000}
NUMBER = {1: "[0-9]{1,19}", 2: "(?!-0)-?[0-9]{1,19}", 3: "(?!-0)-?[0-9]{1,19}"}
MAX_ENVELOPE_PUNCTUATION = 10_000


def punctuation(data):
    return sum(map(data.count, b"[{,"))


def load(data):
    """Return the JSON value, and its numbers as written: which are allowed depends on the version inside."""
    numbers = []

    def number(text):
        numbers.append(text)
        return int(text) if re.fullmatch(NUMBER[2], text) else None

    def once(pairs):
        need(len(dict(pairs)) == len(pairs))
        return dict(pairs)

    need(len(data) <= LIMIT and punctuation(data) <= max(MAX_PUNCTUATION.values()))
    value = json.loads(
        data.decode("utf-8-sig"),
        object_pairs_hook=once,
        parse_int=number,
        parse_float=number,
        parse_constant=lambda _: need(False),  # NaN and Infinity are not JSON
    )
    return value, numbers


def unbase64(text):
    need(type(text) is str and base64.b64encode(raw := base64.b64decode(text)).decode() == text)
    return raw


def grid_lines(width, height):
    rows = [list(range(r * width + 1, (r + 1) * width + 1)) for r in range(height)]
    return rows, [[row[c] for row in rows] for c in range(width)]


def star_battle(puzzle):
    """Return the symbols, rows, columns, counts as (cells, number, exact), clauses and digest lines."""
    _, boards, k, givens = fields(puzzle, "family boards stars givens")
    need(type(k) is int and 1 <= k <= 1_000_000 and type(boards) is list and 1 <= len(boards) <= 16)
    need(all(type(b) is str and re.fullmatch("[A-Za-z0-9*]{1,1024}", b) for b in boards))
    rows, columns = grid_lines(n := round(len(boards[0]) ** 0.5), n)
    counts, text = [(line, k, True) for line in rows + columns], ["star_battle", str(k), givens]
    for board in boards:
        need(len(board) == n * n and [s == "*" for s in board] == [s == "*" for s in boards[0]])
        labels = list(dict.fromkeys(board.replace("*", "")))
        need(len(labels) in (1, n))
        counts += [([c for c, s in enumerate(board, 1) if s == label], k, True) for label in labels if len(labels) > 1]
        text.append("".join(s if s == "*" else LABELS[labels.index(s)] for s in board))
    counts += [([c, c + 1, c + n, c + n + 1], 1, False) for row in rows[:-1] for c in row[:-1]]
    return "x.", rows, columns, counts, [{-c} for c, s in enumerate(boards[0], 1) if s == "*"], text


def takuzu(puzzle):
    _, width, height, givens, signs, distinct = fields(puzzle, "family width height givens signs distinct_lines")
    need(all(type(n) is int and n in range(2, 33, 2) for n in (width, height)) and type(distinct) is bool)
    rows, columns = grid_lines(width, height)
    lines, letters = rows + columns, [*LABELS[:26], "AA", "AB", "AC", "AD", "AE", "AF"]
    name = {c: f"{letters[x]}{y}" for y, row in enumerate(rows, 1) for x, c in enumerate(row)}
    clauses = [{s * c for c in line[i : i + 3]} for line in lines for i in range(len(line) - 2) for s in (1, -1)]
    pairs = [line[i : i + 2] for line in lines for i in range(len(line) - 1)]
    known, last = {name[a] + s + name[b]: (a, b) for a, b in pairs for s in "=x"}, (0, 0)
    need(type(signs) is list)
    for sign in signs:
        need(type(sign) is str and sign in known and known[sign] > last)
        a, b = last = known[sign]
        clauses += [{a, -b}, {-a, b}] if "=" in sign else [{a, b}, {-a, -b}]
    text = ["takuzu", f"{width}x{height}", givens, " ".join(signs), "distinct" if distinct else "any"]
    return "10", rows, columns, [(line, len(line) // 2, True) for line in lines], clauses, text


def as_sum(clause):
    """Return the sum that propagates as this set of literals does."""
    terms = {abs(x): (-abs(x) in clause) - (abs(x) in clause) for x in clause}
    return terms, sum(x < 0 for x in clause) - 1


def conflicts(sums, true):
    """Propagate, adding to the set of true literals."""
    before = None
    while before != len(true):
        before = len(true)
        for terms, bound in sums:
            slack = bound - sum(a for c, a in terms.items() if c in true or (a < 0 and -c not in true))
            if slack < 0:
                return True
            true.update(-c if a > 0 else c for c, a in terms.items() if abs(a) > slack and not {c, -c} & true)
    return any(-x in true for x in true)


def follow(proof, rules, variable_count, max_line_length, derivations):
    """Check a proof that the sums in `rules` can't all hold.

    Lemmas and forgetting are the same in all formats. For the letter of each other step, `derivations` has a
    function from the step's integers to the sum that it adds.
    """
    stream = zlib.decompressobj()
    text = stream.decompress(unbase64(proof), LIMIT + 1).decode("ascii")
    need(stream.eof and not stream.unused_data and len(text) <= LIMIT and (text == "l\n" or text.endswith("\nl\n")))
    added, true, done = {}, set(), False
    for step, line in enumerate(text[:-1].split("\n"), 1):
        need(len(line) <= max_line_length and re.fullmatch("[a-z]( -?[1-9][0-9]{0,8})*", line))
        args = [int(word) for word in line.split()[1:]]
        done = done or conflicts([*rules, *added.values()], true)
        if line[0] == "l":
            need(all(abs(x) <= variable_count for x in args))
            need(done or conflicts([*rules, *added.values()], true | {-x for x in args}))
            added[step] = as_sum(set(args))
        elif line[0] == "f":
            need(all(1 <= earlier < step for earlier in args))
            added = {earlier: kept for earlier, kept in added.items() if earlier not in args}
        else:
            added[step] = look_up(derivations, line[0])(args)


def cited_rules(args, rule_count):
    """Return a counting step's pairs of a rule's number and its multiplier."""
    numbers, multipliers = args[::2], args[1::2]
    need(args and len(numbers) == len(multipliers) and numbers == sorted(set(numbers)))
    need(numbers[0] >= 1 and numbers[-1] <= rule_count)
    return zip(numbers, multipliers, strict=True)


# Format 1


def grid_counting_step(counts, args):
    terms, bound = Counter(), 0
    for rule, multiplier in cited_rules(args, len(counts)):
        cells, m, exact = counts[rule - 1]
        need(exact or multiplier > 0)
        terms.update(dict.fromkeys(cells, multiplier))
        bound += multiplier * m
    return terms, bound


def distinct_lines_step(rows, columns, args):
    a, b, *positions = args
    lines = rows + columns
    need(1 <= a < b <= len(rows) or len(rows) < a < b <= len(lines))
    length = len(lines[a - 1])
    need(positions == [p for p in range(1, length + 1) if p in positions] and 2 * len(positions) == length)
    return as_sum({-lines[i - 1][p - 1] for i in (a, b) for p in positions})


def check_format_1(document):
    _, _, puzzle, digest, verdict, solutions, proof, _, _ = fields(document, KEYS)
    need(type(puzzle) is dict and puzzle.get("family") in ("star_battle", "takuzu"))
    symbols, rows, columns, counts, clauses, text = (takuzu if puzzle["family"] == "takuzu" else star_battle)(puzzle)
    size, givens, distinct = len(rows) * len(columns), puzzle["givens"], puzzle.get("distinct_lines")
    need(type(givens) is str and len(givens) in (0, size) and set(givens) <= {*symbols, "?"} and set(givens) != {"?"})
    clauses += [{c if s == symbols[0] else -c} for c, s in enumerate(givens, 1) if s != "?"]
    need(digest == hashlib.sha256("\n".join(text).encode()).hexdigest())
    for solution in solutions:
        need(type(solution) is str and len(solution) == size and set(solution) <= set(symbols))
        true = {c if s == symbols[0] else -c for c, s in enumerate(solution, 1)}
        need(all(clause & true for clause in clauses))
        need(all((m if exact else 0) <= len(true.intersection(cells)) <= m for cells, m, exact in counts))
        for lines in (rows, columns) if distinct else ():
            need(len({tuple(c in true for c in line) for line in lines}) == len(lines))
    need(verdict != "multiple" or (proof is None and solutions[0] != solutions[1]))
    if verdict != "multiple":
        clauses += [{-c for c, s in enumerate(solution, 1) if s == symbols[0]} for solution in solutions]
        rules = [as_sum(clause) for clause in clauses]
        for cells, m, exact in counts:
            rules += [(dict.fromkeys(cells, s), s * m) for s in ((1, -1) if exact else (1,))]
        derivations = {"c": partial(grid_counting_step, counts)}
        if distinct:
            derivations["d"] = partial(distinct_lines_step, rows, columns)
        follow(proof, rules, size, 32_768, derivations)


# Formats 2 and 3


def add_up(multiples):
    """Return the sum of some (count, multiplier) pairs, over variables and not literals, as propagation wants it."""
    terms, bound = Counter(), 0
    for count, multiplier in multiples:
        bound += multiplier * count.bound
        for literal, weight in count.weights.items():
            if literal > 0:
                terms[literal] += multiplier * weight
            else:  # w (-x) is w - w x
                terms[-literal] -= multiplier * weight
                bound -= multiplier * weight
    return terms, bound


def citable_count(lowering, number):
    """Return the rule of this number as a count, and its size. The clauses are numbered on from the counts."""
    if number <= len(lowering.counts):
        count = lowering.counts[number - 1]
        return count, count.size()
    clause = lowering.clauses[number - len(lowering.counts) - 1]
    bound = len(clause) - 1
    # A clause's size is taken before collecting, which may cancel some of its literals.
    return collect(unweighted(opposites(clause)), bound), len(clause) + abs(bound)


def counting_step(lowering, args):
    multiples, step_size = [], 0
    for number, multiplier in cited_rules(args, len(lowering.counts) + len(lowering.clauses)):
        count, size = citable_count(lowering, number)
        need(count.exact or multiplier > 0)
        multiples.append((count, multiplier))
        step_size += size * abs(multiplier)
    need(step_size <= MAX_STEP_SIZE)
    return add_up(multiples)


def cut_step(lowering, args):
    need(len(args) >= 3)
    number, inside, outside, *listed = args
    need(1 <= number <= len(lowering.graphs))
    graph = lowering.graphs[number - 1]
    side = set(listed)
    need(listed == sorted(side) and side <= graph.nodes.keys())
    need(inside in side)
    need(outside in graph.nodes and outside not in side)
    crossing = [in_use for first, second, in_use in graph.edges if (first in side) != (second in side)]
    return as_sum({-graph.nodes[inside], -graph.nodes[outside], *crossing})


def check_witness(family, witness, solution):
    """Return the witness's literals of the shown variables."""
    lowering = family.lowering
    need(len(typed(witness, str)) == lowering.variable_count and set(witness) <= {"0", "1"})
    literals = [variable if digit == "1" else -variable for variable, digit in enumerate(witness, 1)]
    true = set(literals)
    need(lowering.allows(true))
    need(solution == family.solution_text(true))
    return literals[: lowering.shown_count]


def check_lowered(document):
    _, version, puzzle, digest, verdict, solutions, proof, _, _, witnesses = fields(document, f"{KEYS} witnesses")
    family_name = typed(puzzle, dict).get("family")
    family = look_up(FAMILIES[version], family_name)(puzzle)
    spelling = json.dumps(puzzle, sort_keys=True, separators=(",", ":"))
    need(digest == hashlib.sha256(f"{family_name}\n{spelling}".encode()).hexdigest())

    need(len(typed(witnesses, list)) == len(solutions))
    shown = [check_witness(family, witness, solution) for witness, solution in zip(witnesses, solutions, strict=True)]
    if verdict == "multiple":
        need(proof is None and shown[0] != shown[1])
        return

    lowering = family.lowering
    if verdict == "unique":
        lowering.add_clause(opposites(shown[0]))
    rules = [as_sum(set(clause)) for clause in lowering.clauses]
    rules += [add_up([(count, 1)]) for count in lowering.counts]
    rules += [add_up([(count, -1)]) for count in lowering.counts if count.exact]
    derivations = {"c": partial(counting_step, lowering), "k": partial(cut_step, lowering)}
    follow(proof, rules, lowering.variable_count, 1_000_000, derivations)


# The file


def payload_of(envelope):
    own_keys = set(KEYS.split()) - {"version"}  # format 1's keys only: `witnesses` is ignored here
    need({"payload", "signatures"} <= set(envelope) and not own_keys & set(envelope))
    need(envelope["payloadType"] == "application/vnd.starcert.certificate+json")
    payload = typed(envelope["payload"], str)
    return unbase64(payload.translate(str.maketrans("-_", "+/")) + "=" * (-len(payload) % 4))


def check(data):
    document, numbers = load(data)
    if "payloadType" in typed(document, dict):
        need(punctuation(data) <= MAX_ENVELOPE_PUNCTUATION)
        data = payload_of(document)
        document, numbers = load(data)
    need(typed(document, dict).get("format") == "starcert-certificate")
    version = typed(document.get("version"), int)
    need(version in (1, 2, 3))
    need(punctuation(data) <= MAX_PUNCTUATION[version])
    need(all(re.fullmatch(NUMBER[version], number) for number in numbers))
    need(len(typed(document.get("solutions"), list)) == VERDICTS.index(document.get("verdict")))
    (check_format_1 if version == 1 else check_lowered)(document)


def verify(data: bytes) -> bool:
    try:
        check(data)
    except (ValueError, RecursionError, zlib.error):
        return False
    return True
