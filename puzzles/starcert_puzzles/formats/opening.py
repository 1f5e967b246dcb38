"""Opens what a record's values wrap: a record in a field, a one-line puzzle, puzzlekit's text, or a mapped path."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from ..errors import InvalidPuzzle
from .codes import code_in
from .context import Context, Record
from .family import all_formats
from .fields import Fields
from .grids import flat_grid_in
from .roles import KeyMap, keys_by_role
from .text_blocks import records_in
from .values import parse_json, unpacked

_SCIENTIFIC = re.compile(r"[0-9]([.,][0-9]+)?[eE]\+?[0-9]+")
_OUTRANKING = {"stars", "solution", "distinct_lines"}  # roles in which a row overrides what it wraps


def fields_of(record: Record, context: Context, mapped: KeyMap) -> Fields:
    """The record's own keys and those within it. A key that was opened counts as taken, in the role `within`."""
    values = record.values
    if mapped or context.ignored_keys:
        values = {key: value for key, value in _lifted(values, mapped).items() if not context.ignores(key)}
    for formats in all_formats() if "grid" in values else ():
        if formats.translate and (turned := formats.translate(values)):
            fields = Fields({key: it for key, it in turned.items() if not context.ignores(key)}, context, mapped)
            fields.taken = dict.fromkeys(values.keys() - turned.keys(), "translated")
            return fields
    fields = Fields(values, context, mapped)
    if not fields.has("record", "line", "problem", "grid") and record.noun != "column":
        return fields
    for holder, inner in _records_within(fields, record.noun):
        opened = Fields(_merged(inner, values, holder, mapped), context, mapped)
        if holder not in inner:
            opened.taken[holder] = "within"
        return opened
    return fields


def _records_within(fields: Fields, noun: str) -> Iterator[tuple[str, dict[str, Any]]]:
    values = fields.values
    for key in fields.keys("record"):
        inner = parse_json(values[key], "record") if isinstance(values[key], str) else values[key]
        if not isinstance(inner, dict):
            raise InvalidPuzzle("the record must be a JSON object", "record")
        yield key, inner
    for key in fields.keys("problem"):
        found = list(islice(records_in(str(values[key]).splitlines()), 2))
        yield key, (found[0].values if len(found) == 1 else {}) | {"$problem": values[key]}
    grids = fields.keys("grid")
    if fields.keys("boards") or fields.keys("givens") or not all(isinstance(values[key], str) for key in grids):
        return
    columns = [key for key in values if isinstance(values[key], str)] if noun == "column" else []
    for key in grids or [*fields.keys("line"), *columns]:
        if isinstance(values[key], str) and (code := code_in(values[key].strip())):
            yield key, code.values | {"$link": code.format.name in ("puzzlink", "penpa")}
    flat = [key for key in columns if key not in fields.keys("solution") and flat_grid_in(values[key])]
    if len(flat) == 1 and not grids and not fields.has("game"):  # whatever its heading, it is the table's only grid
        yield flat[0], {"grid": values[flat[0]]}


def _merged(inner: dict[str, Any], outer: dict[str, Any], holder: str, mapped: KeyMap) -> dict[str, Any]:
    """Where both have a key, both values are kept, so that neither is dropped."""
    stated = {key: value for key, value in outer.items() if value not in (None, "") and key != holder}
    if _is_garbled_copy(stated.get("solution"), inner.get("solution")):
        del stated["solution"]
    if "$problem" in inner and isinstance(stated.get("solution"), str):
        stated["solution"] = stated["solution"].strip().partition("\n")[2]  # without its header
    outranked = keys_by_role(tuple(stated), mapped).keys() & _OUTRANKING
    merged = {key: "" for key in outer if key != holder} | stated
    for key, value in inner.items():
        if key not in outranked and stated.get(key) != value:
            merged[f"inner.{key}" if key in stated else key] = value
    return merged


def _is_garbled_copy(column: Any, in_record: Any) -> bool:
    """Whether a spreadsheet has taken the answer for a number, and so dropped its first zeros or written 1.2E+35."""
    are_numbers = isinstance(column, str) and isinstance(in_record, str) and in_record.isdigit()
    return are_numbers and (column == in_record.lstrip("0") or bool(_SCIENTIFIC.fullmatch(column)))


def _lifted(values: dict[str, Any], mapped: KeyMap) -> dict[str, Any]:
    """With every object that a dotted path leads through replaced by its keys, so that each is accounted for."""
    paths = [path.lower() for _, path in mapped]
    flat: dict[str, Any] = {}
    for key, value in values.items():
        if any(path.startswith(f"{key.lower()}.") for path in paths) and isinstance(unpacked(value), dict):
            flat |= _lifted({f"{key}.{inner}": part for inner, part in unpacked(value).items()}, mapped)
        else:
            flat[key] = value
    return flat
