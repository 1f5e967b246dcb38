"""OPB, the format of pseudo-Boolean solvers. Each constraint is a clue."""

import re
from collections import Counter
from collections.abc import Iterator
from math import gcd

from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.decoding import Text
from starcert_puzzles.formats.whole_file import NumberedLines, read_whole
from starcert_puzzles.limits import MAX_LINE, MAX_TOTAL, MAX_VARIABLES
from starcert_puzzles.puzzle import Entry
from starcert_puzzles.words import counted, shown

from .builder import Model
from .terms import Bool, Condition, Linear, holding

_START = re.compile(
    r"(?:[ \t]*(?:\*.*)?\n)*[ \t]*(?:(?:min|max|soft):|[-+]?[0-9]+[ \t]+~?[A-Za-z_][^;\n]*=[ \t]*[-+]?[0-9])"
)
_HEADER = re.compile(r"\*\s*#variable=\s*([0-9]{1,9})(?:\s+#constraint=\s*([0-9]{1,9}))?")
_CONSTRAINT = re.compile(r"([^<>=]*)(>=|<=|=)\s*([-+]?[0-9]{1,300})\s*")
_WEIGHT = re.compile(r"[-+]?[0-9]{1,300}")
_NAME = re.compile(r"~?[^\W\d][^~]*")
_NUMBERED = re.compile(r"x[1-9][0-9]{0,8}")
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
    digits = Condition([])
    carry: Linear = model.helper() * 0
    while max(abs(bound), *map(abs, weights.values()), 0) >= _BASE:
        column = sum((Bool(name) * (weight % _BASE) for name, weight in weights.items()), carry - bound % _BASE)
        carry = model.integer(f"carry{model.helper().name}", -1, len(weights), shown=False)
        digits &= (column - _BASE * carry).between(0, 0 if relation == "=" else _BASE - 1)
        weights, bound = {name: weight // _BASE for name, weight in weights.items()}, bound // _BASE
    top = sum((Bool(name) * weight for name, weight in weights.items()), carry)
    return digits & (top == bound if relation == "=" else top >= bound)


def _statements(lines: NumberedLines, headers: list[re.Match[str]]) -> Iterator[str]:
    """What stands before each semicolon. Any header that it meets is added to `headers`."""
    rest = ""
    for line in lines:
        if line.startswith("*"):
            headers += filter(None, [_HEADER.match(line)])
            continue
        *whole, rest = f"{rest} {line}".split(";")
        yield from (text.strip() for text in whole if text.strip())
        if len(rest) > MAX_LINE:
            raise InvalidPuzzle("a constraint goes on and on, without a semicolon")
    if rest.strip():
        raise InvalidPuzzle("the last constraint doesn't end in a semicolon, so the file may have been cut short")


def _model(lines: NumberedLines, context: Context) -> Model:
    model = Model()
    names: set[str] = set()
    headers: list[re.Match[str]] = []
    constraints = 0
    for text in _statements(lines, headers):
        if text.startswith(("min:", "max:")):
            context.assume("the objective was ignored: every solution counts, and not only the best")
            mentioned = list(_parsed(f"{text[4:]} >= 0")[0])
            parsed = None
        else:
            parsed = _parsed(text)
            mentioned = list(parsed[0])
        for name in mentioned:
            if name not in names:
                names.add(model.boolean(name).name)
        if parsed:
            constraints += 1
            model.clue(f"constraint {constraints}", _condition(model, *parsed))
    if not names and not constraints and not headers:
        raise InvalidPuzzle("there is no constraint in it")
    for header in headers[:1]:
        _heed_header(model, names, int(header[1]), context)
        if header[2] and int(header[2]) != constraints:
            context.assume(
                f"the header promises {counted(int(header[2]), 'constraint')}, but there are {constraints:,}"
            )
    return model


def _heed_header(model: Model, names: set[str], declared: int, context: Context) -> None:
    """Variables that nothing mentions multiply the count, but only those called x1, x2 and so on can be known."""
    if len(names) >= declared:
        return
    if declared <= MAX_VARIABLES and all(_NUMBERED.fullmatch(name) and int(name[1:]) <= declared for name in names):
        for number in range(1, declared + 1):
            if f"x{number}" not in names:
                model.boolean(f"x{number}")
    else:
        context.assume(f"the header promises {counted(declared, 'variable')}; only the {len(names):,} named ones count")


def read(source: Text, context: Context) -> Iterator[Entry]:
    """The one formula of a file."""
    return read_whole(source, context, Model.family, _model)
