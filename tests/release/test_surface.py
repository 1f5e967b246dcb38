"""A program written against a release still works. What is pinned changes only with a step in CHANGELOG.md."""

import json

import pinning
import pytest
from support import DATA

FIRST = DATA / "released" / "1"
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")

# A release promises that these keys are there, but a faster search or a better sentence may change their values.
FREE_VALUES = {"nodes", "version", "certificate", "html", "message", "reason", "sentence", "error", "covers"}
# Any other conflict or repair that is just as small will do.
FREE_CHOICES = {"conflict", "repairs"}


def pinned(name):
    return json.loads((FIRST / f"{name}.json").read_text())


def call_breaks(old, new):
    """The ways in which a call that fitted the old parameters may not fit the new."""
    if new is None:
        return ["it can no longer be called"]
    breaks = [f"{name} has changed" for name, *rest in old if [name, *rest] not in new]
    old_order = [name for name, kind, _ in old if kind in POSITIONAL]
    new_order = [name for name, kind, _ in new if kind in POSITIONAL]
    if new_order[: len(old_order)] != old_order:
        breaks.append("the order has changed")
    for name, kind, default in new:
        if default == "required" and not kind.startswith("VAR_") and [name, kind, default] not in old:
            breaks.append(f"{name} is now required")
    return breaks


def losses(old, new, path="", compare_values=True):
    """The keys of the old JSON that the new one lacks, and the values that it has changed."""
    if isinstance(old, dict) and isinstance(new, dict):
        found = [f"{path}.{key} is gone" for key in old if key not in new]
        for key in old.keys() & new.keys():
            fixed = compare_values and key not in FREE_VALUES | FREE_CHOICES
            found += losses(old[key], new[key], f"{path}.{key}", fixed)
        return found
    if isinstance(old, list) and isinstance(new, list):
        if path.endswith(".solutions"):  # listed in the order in which the search met them
            old, new = sorted(old), sorted(new)
        if len(new) != len(old) and (compare_values or path.endswith((".edits", ".units"))):
            return [f"{path} had {len(old)} items, and has {len(new)}"]
        return [loss for pair in zip(old, new) for loss in losses(*pair, path, compare_values)]
    if type(old) is not type(new) or (compare_values and old != new):
        return [f"{path} was {old!r}, and is {new!r}"]
    return []


def test_every_public_name_takes_the_calls_that_it_took():
    released = {name: old for name, old in pinned("python").items() if name.rpartition(".")[2] in pinning.SHOWN_WORDS}
    today = pinning.python_surface()
    assert released.keys() - today.keys() == set()
    breaks = {name: call_breaks(old, today[name]) for name, old in released.items() if old is not None}
    assert {name: causes for name, causes in breaks.items() if causes} == {}


@pytest.mark.parametrize("command", pinned("flags"))
def test_every_flag_takes_the_values_that_it_took(command):
    removed = pinning.REMOVED_FLAGS.get(command, ())
    released = {flag: old for flag, old in pinned("flags")[command].items() if flag not in removed}
    today = pinning.flags()[command]
    assert released.keys() - today.keys() == set()
    for flag, old in released.items():
        assert today[flag]["values"] == old["values"], flag
        if today[flag]["choices"]:
            assert old["choices"], f"{flag} took any value"
            assert set(old["choices"]) <= set(today[flag]["choices"]), flag
    required = {flag for flag, it in today.items() if it["required"]}
    assert required <= {flag for flag, it in released.items() if it["required"]}


def test_every_command_keeps_its_status_keys_and_values():
    assert losses(pinned("outputs"), pinning.json_outputs()) == []


def test_every_route_keeps_its_status_keys_and_values(server):
    assert losses(pinned("routes"), pinning.http_outputs(server)) == []


def test_the_comparisons_notice_a_break():
    def before(puzzle, count=1, *, budget=5): ...
    def grown(puzzle, count=1, seed=0, *, budget=5, work=1): ...
    def reordered(puzzle, seed=0, count=1, *, budget=5): ...
    def renamed(puzzle, count=1, *, nodes=5): ...
    def demanding(puzzle, count=1, *, budget=5, work): ...

    old = pinning.parameters(before)
    assert call_breaks(old, pinning.parameters(grown)) == []
    assert call_breaks(old, pinning.parameters(reordered)) == ["the order has changed"]
    assert call_breaks(old, pinning.parameters(renamed)) == ["budget has changed"]
    assert call_breaks(old, pinning.parameters(demanding)) == ["work is now required"]

    record = {"verdict": "unique", "nodes": 3}
    assert losses(record, {"verdict": "unique", "nodes": 9, "new": 1}) == []
    assert losses(record, {"verdict": "unique"}) == [".nodes is gone"]
    assert losses(record, record | {"verdict": "none"}) == [".verdict was 'unique', and is 'none'"]
