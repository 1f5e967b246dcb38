"""Small models at random, and a brute force that knows nothing of starcert."""

import random
from itertools import product

DOMAINS = [
    "bool",
    "bool",
    "bool",
    {"min": 1, "max": 3},
    {"min": -1, "max": 2},
    [5, 0, 2],
    ["cat", "big dog"],
    [7],
    [0, 2**35],
]


def values_of(domain):
    if domain == "bool":
        return [0, 1]
    return list(range(domain["min"], domain["max"] + 1)) if isinstance(domain, dict) else domain


def random_record(chance: random.Random):
    """It may have helpers, variables that nothing mentions, and any kind of constraint."""
    variables = {name: chance.choice(DOMAINS) for name in ["e", "b", 'a "x"', "d", "c"][: chance.randint(1, 5)]}
    names = list(variables)

    def literal():
        name = chance.choice(names)
        if variables[name] == "bool" and chance.random() < 0.8:
            return chance.choice(["", "!"]) + name
        return f"{name}{chance.choice(['=', '!='])}{chance.choice(values_of(variables[name]))}"

    def some(make, most):
        return [make() for _ in range(chance.choice([0, *[most] * 3, *range(1, most + 1)]))]

    def bounds(low, high):
        least = chance.randint(low, high)
        both = {"min": least, "max": least + chance.choice([0, 0, 1, 2, 5])}
        return {key: bound for key, bound in both.items() if chance.random() < 0.7}

    def constraint():
        kind = chance.choice(["any", "count", "sum", "different", "allowed", "forbidden", "connected", "connected"])
        columns = some(lambda: chance.choice(names), 3)
        if kind == "any":
            return {"any": some(literal, 3)}
        if kind == "count":
            return {"count": some(literal, 4), **bounds(-1, 3)}
        if kind == "sum":
            integers = [name for name in names if type(values_of(variables[name])[0]) is int]
            return {"sum": {name: chance.randint(-3, 3) for name in integers if chance.random() < 0.7}, **bounds(-4, 5)}
        if kind == "different":
            return {"different": columns if chance.random() < 0.3 else chance.sample(names, min(len(names), 3))}
        if kind != "connected":
            rows = some(lambda: [chance.choice(values_of(variables[name])) for name in columns], 5)
            return {"table": columns, kind: rows}
        nodes = {node: True if chance.random() < 0.3 else literal() for node in "zyxwv"[: chance.randint(1, 5)]}
        edges = some(lambda: [*chance.choices(list(nodes), k=2), *some(literal, 1)[: chance.randint(0, 1)]], 8)
        return {"connected": nodes, "edges": edges}

    clues = {f"clue {9 - number}": some(constraint, 1) for number in range(chance.randint(0, 3))}
    show = chance.sample(names, chance.randint(0, len(names))) if chance.random() < 0.5 else names
    return {"variables": variables, "show": show, "rules": some(constraint, 1), "clues": clues}


def _is_true(literal, values):
    if literal is True:
        return True
    if "!=" in literal:
        return not _is_true(literal.replace("!=", "="), values)
    if "=" in literal:
        name, value = literal.split("=")
        return str(values[name]) == value
    return values[literal.lstrip("!")] != literal.startswith("!")


def _is_in_one_piece(constraint, values):
    on = {node for node, literal in constraint["connected"].items() if _is_true(literal, values)}
    edges = [{a, b} for a, b, *own in constraint["edges"] if {a, b} <= on and all(_is_true(it, values) for it in own)]
    piece = set(sorted(on)[:1])
    for _ in on:
        piece = piece.union(*(edge for edge in edges if edge & piece))
    return piece == on


def holds(constraint, values):
    if "any" in constraint:
        return any(_is_true(literal, values) for literal in constraint["any"])
    if "different" in constraint:
        taken = [values[name] for name in constraint["different"]]
        return len(set(taken)) == len(taken)
    if "table" in constraint:
        is_listed = [values[name] for name in constraint["table"]] in constraint.get(
            "allowed", constraint.get("forbidden")
        )
        return is_listed == ("allowed" in constraint)
    if "connected" in constraint:
        return _is_in_one_piece(constraint, values)
    if "count" in constraint:
        total = sum(_is_true(literal, values) for literal in constraint["count"])
    else:
        total = sum(weight * values[name] for name, weight in constraint["sum"].items())
    return constraint.get("min", total) <= total <= constraint.get("max", total)


def solutions_of(record, without=()):
    """Each as a tuple of the shown variables' values."""
    clues = [each for name, clue in record["clues"].items() if name not in without for each in clue]
    found = set()
    for chosen in product(*map(values_of, record["variables"].values())):
        values = dict(zip(record["variables"], chosen))
        if all(holds(constraint, values) for constraint in [*record["rules"], *clues]):
            found.add(tuple(values[name] for name in record["show"]))
    return found


def listed(result):
    """A result's solutions in the same form."""
    return {tuple(assignment.values()) for assignment in result.assignments}
