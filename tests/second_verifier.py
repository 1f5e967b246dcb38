"""A second verifier, written from docs/certificates.md alone. It shares nothing with the product's checkers.

Propagation is naive and has no work limit. It has no trusted keys, and so ignores signatures.
"""

import base64
import hashlib
import json
import re
import zlib
from collections import Counter

LIMIT, LABELS = 64 << 20, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef"
KEYS = "format version puzzle digest verdict solutions proof budget engines"


def need(condition):
    if not condition:
        raise ValueError("refused")


def fields(value, names):
    need(type(value) is dict and set(value) == set(names.split()))
    return [value[name] for name in names.split()]


def load(data):
    def whole(text):
        need(re.fullmatch("[0-9]{1,19}", text))
        return int(text)

    def once(pairs):
        need(len(dict(pairs)) == len(pairs))
        return dict(pairs)

    need(len(data) <= LIMIT and sum(map(data.count, b"[{,")) <= 10_000)
    return json.loads(
        data.decode("utf-8-sig"), object_pairs_hook=once, parse_int=whole, parse_float=whole, parse_constant=whole
    )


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


def follow(proof, rows, columns, counts, clauses, distinct):
    stream = zlib.decompressobj()
    text = stream.decompress(unbase64(proof), LIMIT + 1).decode("ascii")
    need(stream.eof and not stream.unused_data and len(text) <= LIMIT and (text == "l\n" or text.endswith("\nl\n")))
    rules = [as_sum(clause) for clause in clauses]
    rules += [(dict.fromkeys(cells, s), s * m) for cells, m, exact in counts for s in ((1, -1) if exact else (1,))]
    added, true, lines, done = {}, set(), rows + columns, False
    for step, line in enumerate(text[:-1].split("\n"), 1):
        need(len(line) <= 32_768 and re.fullmatch("[lcdf]( -?[1-9][0-9]{0,8})*", line))
        args = [int(word) for word in line.split()[1:]]
        done = done or conflicts([*rules, *added.values()], true)
        if line[0] == "l":
            need(all(abs(x) <= len(rows) * len(columns) for x in args))
            need(done or conflicts([*rules, *added.values()], true | {-x for x in args}))
            added[step] = as_sum(set(args))
        elif line[0] == "c":
            need(args and len(args) % 2 == 0 and args[::2] == sorted(set(args[::2])))
            terms, bound = Counter(), 0
            for rule, multiplier in zip(args[::2], args[1::2], strict=True):
                need(1 <= rule <= len(counts) and (counts[rule - 1][2] or multiplier > 0))
                cells, m, _ = counts[rule - 1]
                terms.update(dict.fromkeys(cells, multiplier))
                bound += multiplier * m
            added[step] = terms, bound
        elif line[0] == "d":
            a, b, *positions = args
            need(distinct and (1 <= a < b <= len(rows) or len(rows) < a < b <= len(lines)))
            length = len(lines[a - 1])
            need(positions == [p for p in range(1, length + 1) if p in positions] and 2 * len(positions) == length)
            added[step] = as_sum({-lines[i - 1][p - 1] for i in (a, b) for p in positions})
        else:
            need(all(1 <= earlier < step for earlier in args))
            added = {earlier: kept for earlier, kept in added.items() if earlier not in args}


def check(document):
    if type(document) is dict and "payloadType" in document:
        need({"payload", "signatures"} <= set(document) and not set(document) & (set(KEYS.split()) - {"version"}))
        kind, payload = document["payloadType"], document["payload"]
        need(type(payload) is str)
        payload = payload.translate(str.maketrans("-_", "+/")) + "=" * (-len(payload) % 4)
        need(kind == "application/vnd.starcert.certificate+json")
        document = load(unbase64(payload))
    kind, version, puzzle, digest, verdict, solutions, proof, _, _ = fields(document, KEYS)
    need(kind == "starcert-certificate" and type(version) is int and version == 1)
    need(type(puzzle) is dict and puzzle.get("family") in ("star_battle", "takuzu"))
    symbols, rows, columns, counts, clauses, text = (takuzu if puzzle["family"] == "takuzu" else star_battle)(puzzle)
    size, givens, distinct = len(rows) * len(columns), puzzle["givens"], puzzle.get("distinct_lines")
    need(type(givens) is str and len(givens) in (0, size) and set(givens) <= {*symbols, "?"} and set(givens) != {"?"})
    clauses += [{c if s == symbols[0] else -c} for c, s in enumerate(givens, 1) if s != "?"]
    need(digest == hashlib.sha256("\n".join(text).encode()).hexdigest())
    need(type(solutions) is list and len(solutions) == ["none", "unique", "multiple"].index(verdict))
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
        follow(proof, rows, columns, counts, clauses, distinct)


def verify(data: bytes) -> bool:
    try:
        check(load(data))
    except (ValueError, RecursionError, zlib.error):
        return False
    return True
