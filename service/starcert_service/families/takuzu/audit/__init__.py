"""Takuzu's and Tango's part in an audit."""

from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_service.audit.auditor import Auditor

from .conflicts import conflict
from .repairs import repairs

AUDITOR = Auditor[Takuzu](conflict, repairs, other_settings=lambda puzzle: [puzzle.other_setting()])
