"""From a record to a puzzle: exactly one family must make one of it, and nothing may be left that could be a rule."""

import shlex
from collections.abc import Iterator
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from ..errors import InvalidArgument, InvalidPuzzle
from ..puzzle import Entry, Puzzle
from ..source import Caution, Source
from ..words import in_words, shown
from .context import Context, Record
from .family import LIKELY, Formats, all_formats, family_called, squeezed, unknown_game
from .fields import Fields
from .grids import labels_in
from .opening import fields_of
from .remainder import game_in, may_be_a_rule
from .roles import KeyMap, keys_by_role
from .values import Computed

_NAMES_OF_LAST_RESORT = ("number", "date")
_MOST_TRIES = 200  # of mappings, to find the flags to suggest
_LONGEST_TRIED = 20_000  # characters of a value
_SUGGESTED_ROLES = ("givens", "boards", "numbers", "signs", "walls", "voids", "solution")


class _Reading(NamedTuple):
    """What one family made of a record."""

    formats: Formats
    fields: Fields
    puzzle: Puzzle | None
    error: InvalidArgument | None
    left: list[tuple[str, Any]]  # keys that may be rules

    @property
    def is_clean(self) -> bool:
        return self.puzzle is not None and not self.left


def entry_of(record: Record, context: Context) -> Entry:
    """The file's next puzzle, or the reason why it is none."""
    name_key = _name_key(record, context)
    name = str(record.values[name_key]) if name_key else record.name
    if not name.isascii():
        name = name.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
    entry: Entry
    taken: dict[str, str] = {}
    try:
        reading = _read(record, context, context.mapped, name_key)
        if reading.left:
            raise _left_over(*reading.left[0], record.noun, reading.formats)
        assert reading.puzzle
        entry = reading.puzzle
        if context.settings.givens:
            entry = entry.with_givens(context.settings.givens)
    except InvalidArgument as error:
        entry = context.refuse(record.line, f"{error}{_suggestion(record, context)}", name, error.field)
    else:
        context.rows += 1
        fields = reading.fields
        taken = fields.taken
        extras = [key for key, value in record.values.items() if key not in taken and _rides_along(key, value)]
        values = tuple([record.values[key] for key in extras])
        entry.name = name or str(fields.values.get("$title") or "") or entry.name or f"puzzle {context.rows}"
        entry.source = Source(context.file, record.line, context.rows, tuple(extras), values)
        is_link = bool(fields.values.get("$link"))
        if fields.notes or is_link or fields.states_every_rule:
            entry.source = entry.source.with_notes(fields.notes, None, is_link, fields.states_every_rule)
    if context.on_record:
        context.on_record(record, taken, entry)
    return entry


def _rides_along(key: str, value: Any) -> bool:
    return not key.startswith("$") and not Computed.is_in(value)


def _name_key(record: Record, context: Context) -> str:
    keys = keys_by_role(tuple(record.values), context.mapped)
    roles = ("name", *_NAMES_OF_LAST_RESORT) if record.noun == "key" else ("name",)
    for key in (key for role in roles for key in keys.get(role, ())):
        value = record.values[key]
        is_outranked = record.name[:4].isdigit() and len(record.name) >= 8 and key.lower() != "name"  # by a date
        if value not in (None, "") and isinstance(value, str | int | float) and not is_outranked:
            return key
    return ""


def _read(record: Record, context: Context, mapped: KeyMap, name_key: str) -> _Reading:
    """Raises InvalidPuzzle unless just one family makes a puzzle of it."""
    fields = fields_of(record, context, mapped)
    if name_key:
        fields.taken[name_key] = "name"
    if stated := _stated_family(fields, context):
        readings = [_read_as(stated, fields, context)]
    else:
        readings = _likeliest_readings(fields, context)
    best = min(readings, key=lambda reading: (not reading.is_clean, reading.puzzle is None))
    if best.error:
        raise best.error
    return best


def _likeliest_readings(fields: Fields, context: Context) -> list[_Reading]:
    if "$drawing" in fields.values:
        what = "a drawing with a picture behind it" if fields.peek("picture") else "a drawing"
        raise InvalidPuzzle(f"this Penpa+ link is only {what}, and doesn't show its family; give --family", "family")
    likeness = {formats.family: formats.likeness(fields) for formats in all_formats()}
    best = max(likeness.values())
    if not best:
        raise InvalidPuzzle(_why_no_puzzle(fields))
    readings = [_read_as(it, fields.afresh(), context) for it in all_formats() if likeness[it.family] == best]
    made = [it for it in readings if it.is_clean or (it.error and it.error.field == "stars")]
    if len(made) > 1 or (best < LIKELY and any(it.puzzle for it in readings)):
        doubtful = made if len(made) > 1 else readings
        games = in_words((it.formats.games[0] for it in doubtful), last="or")
        flags = in_words((f"--family {it.formats.family.replace('_', '-')}" for it in doubtful), last="or")
        raise InvalidPuzzle(f"its family is unclear: it could be {games}; give {flags}", "family")
    return made or readings


def _why_no_puzzle(fields: Fields) -> str:
    if earlier := fields.peek("unreadable"):
        return f"an earlier book had a row that was no puzzle: {shown(earlier)}"
    if fields.has("categories") and fields.has("clues"):
        return "this logic grid has its clues in words; state it as a seating, as docs/families.md shows"
    if grid := fields.first_grid("grid", "givens"):
        return f"its grid of {shown(sorted(labels_in(grid)))} is of no family that starcert can tell; give --family"
    stated = [key for key, value in fields.values.items() if value not in (None, "") and key[:1] != "$"]
    return f"there is no puzzle under any of these: {shown(stated)}"


def _read_as(formats: Formats, fields: Fields, context: Context) -> _Reading:
    try:
        puzzle = fields.values.get("$puzzle")
        if isinstance(puzzle, Puzzle):  # a format of its family's own has made it
            fields.notes += [Caution("assumed", message) for message in fields.values.get("$assumed", ())]
        else:
            puzzle = formats.read(fields)
        if "givens" not in formats.roles and (givens := fields.take("givens", _unless_a_number)):
            puzzle = puzzle.with_givens(givens)
    except InvalidArgument as error:
        return _Reading(formats, fields, None, error, [])
    taken = fields.taken
    rest = [item for item in fields.values.items() if item[0] not in taken] + fields.inner
    left = [it for it in rest if may_be_a_rule(*it, context.is_count) and not context.ignores(it[0])]
    return _Reading(formats, fields, puzzle, None, left)


def _unless_a_number(value: Any) -> Any:
    return None if str(value).isdigit() else value


def _left_over(key: str, value: Any, noun: str, formats: Formats) -> InvalidPuzzle:
    if key == Computed.KEYS:
        return InvalidPuzzle("some of its keys come from code, which starcert never runs")
    if Computed.is_in(value):
        return InvalidPuzzle(f"the value of {shown(key)} comes from code, which starcert never runs")
    return InvalidPuzzle(
        f"the {noun} {shown(key)} may be a rule that starcert can't read for {formats.games[0]}: {shown(value)}; "
        f"if it is none, give --ignore-key {shlex.quote(key[:40])}"
    )


def _stated_family(fields: Fields, context: Context) -> Formats | None:
    """The one that the record names, or else the user. A name that is no family's is left for the remainder."""
    known = all_formats()
    stated = None
    for key in fields.keys("game"):
        name = fields.values[key]
        formats = known.by_game.get(game := squeezed(name)) or known.by_game.get(game := game_in(str(name)))
        if formats and stated in (None, formats):
            stated, fields.game = formats, game
            if key.lower() == "family":
                fields.taken[key] = "family"
            else:
                fields.values = fields.values | {key: ""}  # it rides along, and is no rule
        elif key.lower() in ("family", "$game", "game", "genre") and may_be_a_rule("game", name):
            raise InvalidPuzzle(unknown_game(str(name)), "family")
    if asked := context.settings.family:
        if stated and stated.family != family_called(asked):
            raise InvalidPuzzle(f"this puzzle's family is {stated.family}, but --family says {family_called(asked)}")
        fields.game = fields.game or squeezed(asked)
        return known.families[family_called(asked)]
    return stated


def _suggestion(record: Record, context: Context) -> str:
    """The flags with which a record would be read. They are looked for once for all records with the same keys."""
    keys = tuple(record.values)
    if keys not in context.suggestions and len(context.suggestions) < _MOST_TRIES and record.noun in ("key", "column"):
        tried = islice(_mappings(record.values, context), _MOST_TRIES)
        found = next((extra for extra in tried if _works(record, context, extra)), ())
        flags = " ".join(f"--map {shlex.quote(f'{role}={key}')}" for role, key in found)
        context.suggestions[keys] = flags and f"; or try {flags}"
    return context.suggestions.get(keys, "")


def _mappings(values: dict[str, Any], context: Context) -> Iterator[KeyMap]:
    """Ways to give roles to one or two of the keys that have none, and may be rules."""
    known = keys_by_role(tuple(values), context.mapped)
    have_roles = {key for role in (*all_formats().roles, "solution", "grid") for key in known.get(role, ())}
    free = {key: value for key, value in values.items() if key not in have_roles}
    for key, value in list(free.items()):
        if isinstance(value, dict):
            free |= {f"{key}.{inner}": part for inner, part in value.items()}
    keys = [key for key, value in free.items() if value is not True and may_be_a_rule(key, value)]
    keys = [key for key in keys[:4] if len(str(free[key])) < _LONGEST_TRIED]
    yield from (((role, key),) for key in keys for role in _SUGGESTED_ROLES)
    for first, second in permutations(keys, 2):
        yield from (((one, first), (other, second)) for one, other in combinations(_SUGGESTED_ROLES, 2))


def _works(record: Record, context: Context, extra: KeyMap) -> bool:
    """Whatever is mapped to the solution must be one, or a rule could be talked away as an answer."""
    try:
        reading = _read(record, context, (*context.mapped, *extra), "")
        puzzle = reading.puzzle
        is_solved = puzzle and puzzle.answer and puzzle.is_solution(puzzle.answer)
    except InvalidArgument:
        return False
    return reading.is_clean and ("solution" not in dict(extra) or bool(is_solved))
