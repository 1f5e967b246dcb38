"""Questions about the puzzle on the page. The answers have sentences and scenes, so the page needs no rules."""

import io
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from starcert_puzzles.bits import members_of
from starcert_puzzles.drawing import svg
from starcert_puzzles.drawing.scene import FOCUS, Scene
from starcert_puzzles.drawing.svg_decorations import decorations, room_outside
from starcert_puzzles.errors import ConvertError, InvalidArgument, InvalidPuzzle
from starcert_puzzles.puzzle import Puzzle

from ...api.options import DEFAULT_WORK, AuditOptions, CertifyOptions, GradeOptions, one_of, within
from ...api.reports import plain
from ...audit.auditing import audit
from ...audit.report import Repair
from ...certificates.export import writers
from ...generate.attempt import attempt
from ...generate.book import options_for
from ...grade.hints import hint
from ...render.audit_text import hint_scenes, marks_after, repair_scenes, tell
from ...solve.certify import certify
from ...solve.check import check_one
from .records import as_text, budget_within, of_type, puzzle_in, request_in
from .uploads import Upload, claims_to_be_a_certificate

Answer = dict[str, Any]

_MOST_REPAIRS = 6
_FILES = {
    "json": ("JSON", "puzzle.json"),
    "csv": ("CSV", "puzzle.csv"),
    "text": ("Text", "puzzle.txt"),
    "sbn": ("SBN", "puzzle.sbn"),
    "puzzlink": ("puzz.link", "link.txt"),
}
_TO_GENERATE = {"size": int, "tier": str, "stars": int, "boards": int, "distinct_lines": bool, "unique": bool}


def _drawn(scenes: Iterable[Scene]) -> list[Answer]:
    return [
        {
            "title": scene.title,
            "width": scene.width,
            "squares": [
                {key: value for key, value in it._asdict().items() if value not in (None, "")} for it in scene.squares
            ],
            "borders": sorted(scene.borders),
            "lines": sorted(scene.lines),
            "edgeMarks": [[*edge, mark] for edge, mark in scene.edge_marks.items()],
            "outline": None if scene.outline is None else sorted(scene.outline),
            "decorations": "".join(decorations(scene)),
            "room": room_outside(scene),
            "table": [row._asdict() for row in scene.table],
        }
        for scene in scenes
    ]


def _picture(puzzle: Puzzle, marks: str, most_nodes: int) -> Answer:
    return {"scenes": _drawn(puzzle.scenes(marks)), "notes": puzzle.notes_for_print()}


def _verdict(puzzle: Puzzle, marks: str, most_nodes: int) -> Answer:
    """With up to two solutions, each drawn with their difference ringed."""
    result = check_one(puzzle, budget_within(most_nodes))
    bits = result.solution_bits
    differing = list(members_of(bits[0] ^ bits[-1])) if bits else []
    highlights = dict.fromkeys(differing, FOCUS)
    return {
        "verdict": result.verdict,
        "warnings": result.warnings,
        "differing": puzzle.variable_names(differing),
        "solutions": [
            {"text": it, "scenes": _drawn(puzzle.solution_scenes(it, highlights))} for it in result.solutions
        ],
    }


def _hint(puzzle: Puzzle, marks: str, most_nodes: int) -> Answer:
    if (placed := puzzle.values_in(marks).true) and puzzle.are_solutions(puzzle.pack([placed])):
        return {"status": "solved"}  # a player needn't mark what is left empty
    given = hint(puzzle, GradeOptions(budget_within(most_nodes), min(DEFAULT_WORK, most_nodes), marks=marks))
    if not given.step:
        return {"status": given.status}
    after = {"marks": marks_after(given, marks), "scenes": _drawn(hint_scenes(given, marks))}
    return {"status": given.status, "step": plain(given.step), **after}


def _repair(repair: Repair) -> Answer:
    return {
        "sentence": repair.sentence,
        "text": as_text(repair.puzzle),
        "solution": repair.solution,
        "cells": [edit.cell for edit in repair.edits],
        "scenes": _drawn(repair_scenes(repair)),
    }


def _audit(puzzle: Puzzle, marks: str, most_nodes: int) -> Answer:
    found = audit(puzzle, AuditOptions(budget_within(most_nodes), max_repairs=_MOST_REPAIRS))
    repairs = list(map(_repair, found.repairs))
    if repairs:  # the page lists them itself
        found.repairs, found.searched = [], []
    told = list(tell(found))
    return {
        "sentences": [sentence for passage in told for sentence in passage.sentences],
        "scenes": _drawn(scene for passage in told for row in passage.scenes for scene in row),
        "conflict": found.conflict and found.conflict.cells,
        "sometimes": found.sometimes,
        "repairs": repairs,
    }


def _certificate(puzzle: Puzzle, marks: str, most_nodes: int) -> Answer:
    result = certify(puzzle, CertifyOptions(budget=budget_within(most_nodes)))
    return {"certificate": result.certificate and result.certificate.decode(), "warnings": result.warnings}


def _files(puzzle: Puzzle, marks: str, most_nodes: int) -> Answer:
    files = []
    for format, (title, name) in _FILES.items():
        with suppress(ConvertError):
            writers()[format]([puzzle], out := io.StringIO())
            files.append({"title": title, "name": name, "text": out.getvalue()})
    picture = svg.draw([puzzle.scenes()], puzzle.describe())
    return {"files": [*files, {"title": "Picture", "name": "puzzle.svg", "text": picture}]}


_QUESTIONS = {
    "files": _files,
    "picture": _picture,
    "verdict": _verdict,
    "hint": _hint,
    "audit": _audit,
    "certificate": _certificate,
}


def ask(upload: Upload, most_nodes: int) -> Answer:
    """The body has the `question`, the puzzle's `text`, and any `marks`."""
    request = request_in(upload.content)
    question = of_type(str, request.get("question"), "the question")
    one_of("the question", question, tuple(_QUESTIONS))
    text = of_type(str, request.get("text"), "the text")
    if claims_to_be_a_certificate(text.encode(errors="replace")):
        raise InvalidArgument("this is a certificate, and no record; Paste will verify it")
    puzzle = puzzle_in(text)
    marks = of_type(str, request.get("marks", ""), "the marks")
    try:
        marks = marks and puzzle.parse_assignment(marks, "marks", partial=True)
    except InvalidPuzzle as error:  # the rules have been edited since
        if question != "picture":
            raise InvalidPuzzle(f"{error}; Clear marks takes them all away", "marks") from None
        marks = ""
    return _QUESTIONS[question](puzzle, marks, most_nodes)


def make(upload: Upload, most_nodes: int) -> Answer:
    """One attempt at a new puzzle, from a `seed` and either a `family` or a model's `text`."""
    request = request_in(upload.content)
    seed = of_type(int, request.get("seed"), "the seed")
    within("seed", seed, 0)
    family = puzzle_in(request["text"]) if "text" in request else of_type(str, request.get("family"), "the family")
    given: dict[str, Any] = {
        key: of_type(kind, request[key], key) for key, kind in _TO_GENERATE.items() if key in request
    }
    made = attempt(seed, options_for(family, given | {"budget": budget_within(most_nodes)}))
    text, is_unchanged = made.puzzle and as_text(made.puzzle), isinstance(family, Puzzle) and made.puzzle == family
    return {"text": text, "tier": made.tier, "failure": made.failure, "isUnchanged": is_unchanged}
