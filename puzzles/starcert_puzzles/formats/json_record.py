"""One JSON object as a puzzle: which family it is of, and that nothing in it is dropped."""

import re
from collections.abc import Mapping
from typing import Any

from ..errors import InvalidPuzzle
from ..puzzle import Puzzle
from ..words import shown
from . import one_line, text, unread
from .context import Context
from .family import Formats, all_formats, family_called, family_spelt
from .json_values import Computed
from .numbers import whole_number
from .records import ANSWER_KEYS, KIND_KEYS, Record, first_stated
from .text_blocks import text_puzzles
from .unknown import refuse_other_game

_WRAPPER_KEYS = ("gamepuzzle", "puzzle", "level", "board")
_ONE_LINE_KEYS = ("sbn", "url", "task", "unruly")
_GENERAL_KEYS = {"name", "family", "problem", "gamepuzzle", "puzzle", *_ONE_LINE_KEYS, *ANSWER_KEYS}
_SHORTEST_BOARD = 16


def flattened(value: Mapping[str, Any]) -> dict[str, Any]:
    """An object's keys, with those of any record that it merely wraps."""
    flat = dict(value)
    while (wrapper := _wrapper_in(flat)) is not None:
        flat |= flat.pop(wrapper)
    return flat


def _wrapper_in(value: dict[str, Any]) -> str | None:
    objects = {key.strip().lower(): key for key, item in value.items() if isinstance(item, dict)}
    if not objects:
        return None
    of_families = [objects[key] for key in all_formats().wrapper_keys if key in objects]
    if of_families:
        return of_families[0] if len(of_families) == 1 else None  # or they are separate puzzles
    for key in _WRAPPER_KEYS:
        if key in objects and (key.endswith("puzzle") or _has_puzzle_key(value[objects[key]])):
            return objects[key]
    return None


def _has_puzzle_key(value: Mapping[str, Any]) -> bool:
    if all_formats().recognising({key.strip().lower(): item for key, item in value.items()}):
        return True
    puzzle_keys = all_formats().puzzle_keys
    for spelling, item in value.items():
        key = spelling.strip().lower()
        if key == "problem" or puzzle_keys.fullmatch(key):
            if isinstance(item, list | dict | Computed) or (isinstance(item, str) and len(item) >= _SHORTEST_BOARD):
                return True
        elif key in _ONE_LINE_KEYS and isinstance(item, str) and (key != "url" or one_line.is_puzzle(item)):
            return True
    return False


def holds_a_puzzle(value: Mapping[str, Any]) -> bool:
    """Whether an object is a puzzle's record, whole or damaged."""
    return _has_puzzle_key(flattened(value))


def is_extra(key: str) -> bool:
    """Whether a key is none of the usual ones, and so rides along with the puzzle."""
    key, formats = key.strip().lower(), all_formats()
    if key in _GENERAL_KEYS or key in formats.other_keys or key in formats.wrapper_keys:
        return False
    return not formats.puzzle_keys.fullmatch(key)


def puzzle_from(record: Record, context: Context) -> Puzzle:
    """The puzzle in a record, whatever its family."""
    _refuse_computed_rules(record, context)
    declared = _declared_family(record)
    formats = all_formats()
    if not declared and (own := formats.recognising(record.unmarked) or _without_puzzle_keys(context.settings.family)):
        declared = own.family
    if "problem" in record:
        from_problem = formats.families[declared].from_problem if declared else None
        puzzle = (from_problem or _from_problem_text)(record, context)
    else:
        if not any(record.peek(key) and formats.puzzle_keys.fullmatch(key) for key in record):
            declared = _spell_out(record, context) or declared
        family = formats.choose(declared, lambda candidate: candidate.claims_record(record, context))
        puzzle = family.from_record(record, context)
    if puzzle.certificate_version > 1 and "givens" in record.unread() and record.peek("givens"):
        puzzle = puzzle.with_givens(record["givens"])
    unread.account_for(record, context)
    return puzzle


def _without_puzzle_keys(family: str | None) -> Formats | None:
    """The family that the user has named, unless it is one that claims its records by itself."""
    formats = all_formats().families.get(family or "")
    return formats if formats and formats.puzzle_keys is None else None


def _refuse_computed_rules(record: Record, context: Context) -> None:
    for key in record:
        if Computed.is_in(record.peek(key)) and key not in context.ignored_keys:
            spelling = record.spelling(key)
            if spelling == Computed.KEYS:
                raise InvalidPuzzle("some of its keys come from code, which starcert never runs")
            if (key != "name" and not is_extra(key)) or unread.is_named_like_a_rule(spelling):
                raise InvalidPuzzle(f"the value of {shown(spelling)} comes from code, which starcert never runs")


def _declared_family(record: Record) -> str | None:
    if record.get("family"):
        refuse_other_game(record["family"])
        return family_called(record["family"])
    for key in record:
        if key.endswith("gamepuzzle") and record.peek(key):
            refuse_other_game(key)
    for kind in filter(None, map(record.peek, KIND_KEYS)):
        refuse_other_game(kind)
        if family := family_spelt(kind):
            return family
    return None


def _from_problem_text(record: Record, context: Context) -> Puzzle:
    """The janko shape: the puzzle and its answer are each a text with a header."""
    found = list(text_puzzles(str(record["problem"]).splitlines()))
    if len(found) != 1:
        raise InvalidPuzzle("the problem is not one grid")
    (problem,) = found
    if record.get("stars"):
        problem.notes["stars"] = str(record["stars"])
    if record.get("family"):
        problem.notes["family"] = str(record["family"])
    if record.get("distinct_lines") is not None:
        problem.notes["distinct lines"] = str(record["distinct_lines"])
    if answer := str(record.get("solution") or "").strip():
        _header, _, rows = answer.partition("\n")
        problem.notes["solution"] = re.sub(r"[^\sxX0-9]", "-", rows)  # only x is a star
    return text.puzzle_from(problem, context)


def _spell_out(record: Record, context: Context) -> str | None:
    """Adds the keys of a puzzle that is a URL or the like, and returns its family. The record's own still count."""
    line = first_stated(record, _ONE_LINE_KEYS)
    if not line or not one_line.is_puzzle(str(line)):
        return None
    settings = context.settings
    if record.peek("stars") is not None and settings.stars is None:
        context.settings = settings._replace(stars=whole_number(record.peek("stars"), "stars"))
    try:
        spelt_out = one_line.read_one(str(line), context).to_record()
    finally:
        context.settings = settings
    record.update({key: value for key, value in spelt_out.items() if record.peek(key) in (None, "", [])})
    return family_called(record["family"])
