"""OPB, the format of pseudo-Boolean solvers. Each constraint is a clue."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from math import gcd
from typing import Any

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.limits import MAX_LINE, MAX_TOTAL, MAX_VARIABLES
from starcert_puzzles.words import counted, shown

from .builder import Model
from .terms import Bool, Condition, Quantity, holding

_START = re.compile(
    r"(?:[ \t]*(?:\*.*)?\n)*[ \t]*(?:(?:min|max|soft):|[-+]?[0-9]+[ \t]+~?[A-Za-z_][^;\n]*=[ \t]*[-+]?[0-9])"
)
_HEADER = re.compile(r"\*\s*#variable=\s*([0-9]{1,9})(?:\s+#constraint=\s*([0-9]{1,9}))?")
_CONSTRAINT = re.compile(r"([^<>=]*)(>=|<=|=)\s*([-+]?[0-9]{1,300})\s*")
_WEIGHT = re.compile(r"[-+]?[0-9]{1,300}")
_NAME = re.compile(r"~?[^\W\d][^~]*")
_NUMBERED = re.compile(r"x[1-9][0-9]{0,8}")
_XOR = re.compile(r"\*\s*xor\s+[-~]?x?[0-9]")
_SHOW = re.compile(r"\*\s*(?:ind|p\s+show)((?:\s+x?[0-9]+)+)")
_BASE = 10**9  # in which a constraint is written if its numbers are too large for a sum


def recognises(head: str) -> bool:
    """Its header, or comments and then an objective or a constraint."""
    return bool(_HEADER.match(head) or _START.match(head))


def _parsed(text: str) -> tuple[Counter[str], str, int]:
    """A constraint as each variable's weight, `>=` or `=`, and the bound."""
    match = _CONSTRAINT.fullmatch(text)
    if not match:
        raise InvalidPuzzle(f"a constraint is pairs of a weight and a variable, >= or =, and an integer: {shown(text)}")
    words, bound = match[1].split(), int(match[3])
    weights = Counter[str]()
    for weight, name in zip(words[::2], [*words[1::2], "0"]):
        if not _WEIGHT.fullmatch(weight):
            raise InvalidPuzzle(f"{shown(weight)} has no weight; starcert reads no products and no soft constraints")
        if "*" in name:
            raise InvalidPuzzle(f"{shown(name)} is a product, which starcert does not read")
        if not _NAME.fullmatch(name):
            raise InvalidPuzzle(f"the weight {shown(weight)} needs a variable, whose name starts with a letter")
        is_negated = name.startswith("~")
        weights[name.removeprefix("~")] += -int(weight) if is_negated else int(weight)
        bound -= int(weight) if is_negated else 0
    if match[2] == "<=":
        return Counter({name: -weight for name, weight in weights.items()}), ">=", -bound
    return weights, match[2], bound


def _condition(model: Model, weights: dict[str, int], relation: str, bound: int) -> Condition:
    """The constraint in the smallest numbers that say the same."""
    if relation == ">=":
        # No term can do more than meet the bound, once each is counted from its least.
        needed = bound - sum(weight for weight in weights.values() if weight < 0)
        weights = {name: max(-needed, min(weight, needed)) if needed > 0 else 0 for name, weight in weights.items()}
        bound = max(needed, 0) + sum(weight for weight in weights.values() if weight < 0)
    divisor = gcd(*weights.values()) or 1
    if relation == "=" and bound % divisor:
        return model.any_of([])
    weights = {name: weight // divisor for name, weight in weights.items() if weight}
    bound = -(-bound // divisor)  # rounded up
    if sum(map(abs, weights.values())) + abs(bound) > MAX_TOTAL:
        return _digit_by_digit(model, weights, relation, bound)
    if all(abs(weight) == 1 for weight in weights.values()):
        literals = [name if weight > 0 else f"!{name}" for name, weight in weights.items()]
        least = bound + list(weights.values()).count(-1)
        return holding({"count": literals, "min": least} | ({"max": least} if relation == "=" else {}))
    return holding({"sum": weights, "min": bound} | ({"max": bound} if relation == "=" else {}))


def _digit_by_digit(model: Model, weights: dict[str, int], relation: str, bound: int) -> Condition:
    """Adds as on paper, with a helper for each carry. The sum less the bound must end up as 0, or not below it."""
    digits = Condition("all", [])
    carry: Quantity = model.helper() * 0
    while max(abs(bound), *map(abs, weights.values()), 0) >= _BASE:
        column = sum((Bool(name) * (weight % _BASE) for name, weight in weights.items()), carry - bound % _BASE)
        carry = model.integer(f"carry{model.helper().name}", -1, len(weights), shown=False)
        digits &= (column - _BASE * carry).between(0, 0 if relation == "=" else _BASE - 1)
        weights, bound = {name: weight // _BASE for name, weight in weights.items()}, bound // _BASE
    top = sum((Bool(name) * weight for name, weight in weights.items()), carry)
    return digits & (top == bound if relation == "=" else top >= bound)


def _statements(lines: Iterable[str], comments: list[str]) -> Iterator[str]:
    """What stands before each semicolon. Any comment that it meets is added to `comments`."""
    rest = ""
    for line in lines:
        if _XOR.match(line):  # some solvers read their own constraints from comments
            raise InvalidPuzzle("this comment is an xor constraint, which starcert does not read")
        if line.startswith("*"):
            comments.append(line)
            continue
        *whole, rest = f"{rest} {line}".split(";")
        yield from (text.strip() for text in whole if text.strip())
        if len(rest) > MAX_LINE:
            raise InvalidPuzzle("a constraint goes on and on, without a semicolon")
    if rest.strip():
        raise InvalidPuzzle("the last constraint doesn't end in a semicolon, so the file may have been cut short")


def read(lines: Iterable[str], context: Context) -> dict[str, Any]:
    """The record of a file's one model."""
    assumed: list[str] = []
    model = Model()
    names: set[str] = set()
    comments: list[str] = []
    constraints = 0
    objective = None
    for text in _statements(lines, comments):
        is_objective = text.startswith(("min:", "max:"))
        parsed = _parsed(f"{text[4:]} >= 0" if is_objective else text)
        names.update(model.boolean(name).name for name in list(parsed[0]) if name not in names)
        if is_objective:
            objective = [text]  # only the best solutions may be meant
        else:
            constraints += 1
            model.clue(f"constraint {constraints}", _condition(model, *parsed))
    header = next(filter(None, map(_HEADER.match, comments)), None)
    if not names and not constraints and not header:
        raise InvalidPuzzle("there is no constraint in it")
    if header and header[2] and int(header[2]) != constraints:
        assumed.append(f"the header promises {counted(int(header[2]), 'constraint')}, but there are {constraints:,}")
    assumed += _heed_header(model, names, int(header[1]) if header else 0)
    if shows := [match[1].split() for match in map(_SHOW.fullmatch, comments) if match]:
        rules = model.to_json()
        show = [f"x{word.removeprefix('x')}" for words in shows for word in words if word != "0"]
        show += [name for name in rules["variables"] if not _NUMBERED.fullmatch(name) and name in names]
        model = Model(rules["variables"], rules["rules"], rules["clues"], show)
    return {"$puzzle": model, "$assumed": assumed, "objective": objective}


def _heed_header(model: Model, names: set[str], declared: int) -> list[str]:
    """Variables that nothing mentions multiply the count, but only those called x1, x2 and so on can be known."""
    if len(names) >= declared:
        return []
    if declared > MAX_VARIABLES or not all(_NUMBERED.fullmatch(it) and int(it[1:]) <= declared for it in names):
        return [f"the header promises {counted(declared, 'variable')}; only the {len(names):,} named ones count"]
    for number in range(1, declared + 1):
        if f"x{number}" not in names:
            model.boolean(f"x{number}")
    return []
