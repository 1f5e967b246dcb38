"""A grade as the store holds it."""

import json
from dataclasses import fields
from hashlib import sha256

from starcert_checkers.enumerator import VERSION as ENUMERATOR_VERSION
from starcert_puzzles.puzzle import Puzzle

from .. import VERSION
from ..api.options import GradeOptions
from ..api.reports import plain
from ..api.results import Verdict
from .report import Grade, Link, Step


def request_key(puzzle: Puzzle, options: GradeOptions) -> str:
    """Covers all that a grade depends on. That includes the regions' labels, which a digest leaves out."""
    from .walk import table

    techniques = [(row.name, row.tier, row.weight, row.enabled) for row in table(puzzle.family, options)]
    request = [VERSION, ENUMERATOR_VERSION, puzzle.to_json(), plain(options), techniques]
    return sha256(json.dumps(request).encode()).hexdigest()


def grade_as_text(grade: Grade) -> str:
    """JSON, without the puzzle."""
    return json.dumps({part.name: plain(getattr(grade, part.name)) for part in fields(grade) if part.name != "puzzle"})


def grade_from_text(text: str, puzzle: Puzzle) -> Grade:
    """The inverse of `grade_as_text`."""
    record = json.loads(text)
    steps = [Step(**it | {"chain": [Link(**link) for link in it.get("chain", ())]}) for it in record["steps"]]
    return Grade(puzzle, **record | {"verdict": Verdict(record["verdict"]), "steps": steps})
