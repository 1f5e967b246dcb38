"""Says whether a logic puzzle has zero, one or many solutions, and proves it.

>>> import starcert
>>> starcert.check(starcert.StarBattle("AABB AABB CCDD CCDD", stars=1)).verdict
'multiple'

What `__all__` lists is public and stays compatible. The `starcert_*` packages are internal, except
the generated stubs in `starcert_proto`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from starcert_puzzles.errors import (
    ConvertError,
    Immutable,
    InvalidArgument,
    InvalidPuzzle,
    ReadError,
    StarcertError,
    WriteError,
)
from starcert_puzzles.families.arrows.puzzle import Arrows
from starcert_puzzles.families.model.builder import Model
from starcert_puzzles.families.model.layout import Grid
from starcert_puzzles.families.model.terms import Bool, Choice, Condition, Literal, Variable
from starcert_puzzles.families.packing.puzzle import Packing
from starcert_puzzles.families.seating.puzzle import Seating
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.sudoku.puzzle import Sudoku
from starcert_puzzles.families.takuzu.puzzle import Takuzu
from starcert_puzzles.families.zip.puzzle import Zip
from starcert_puzzles.grid import SYMMETRIES
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_service import VERSION as __version__
from starcert_service.api.errors import (
    Cancelled,
    DeadlineExceeded,
    EngineDisagreement,
    Incomplete,
    LimitExceeded,
    ServiceError,
    StoreError,
    Unauthenticated,
    Unavailable,
)
from starcert_service.api.results import Certificate, Result, Verdict
from starcert_service.families import FAMILIES as _FAMILIES

from .client import Client, connect
from .files import convert, draw, iter_read, parse, read, write

if TYPE_CHECKING:
    from starcert_service.certificates.signing import keygen

    from . import aio
    from .report_types import (
        Audit,
        BookReport,
        Finding,
        GeneratedBook,
        Grade,
        Hint,
        Repair,
        Step,
        SweepReport,
        Verification,
    )

_CLASSES = {family.puzzle.__name__: family.puzzle for family in _FAMILIES.values()}
_embedded = Client()
check = _embedded.check
check_many = _embedded.check_many
check_array = _embedded.check_array
iter_check = _embedded.iter_check
sample = _embedded.sample
certify = _embedded.certify
certify_many = _embedded.certify_many
iter_certify = _embedded.iter_certify
verify = _embedded.verify
verify_book = _embedded.verify_book
audit = _embedded.audit
iter_audit = _embedded.iter_audit
grade = _embedded.grade
grade_many = _embedded.grade_many
iter_grade = _embedded.iter_grade
hint = _embedded.hint
check_book = _embedded.check_book
generate = _embedded.generate
sweep = _embedded.sweep


def __getattr__(name: str) -> Any:
    """The rest of the names are loaded when one is first used, which keeps `import starcert` quick."""
    if name == "aio":
        return import_module("starcert.aio")  # `from . import aio` would come back here
    if name in _CLASSES:
        return _CLASSES[name]
    if name == "keygen":
        from starcert_service.certificates.signing import keygen

        return keygen
    if name in __all__:
        from . import report_types

        return getattr(report_types, name)
    raise AttributeError(f"module 'starcert' has no attribute {name!r}")


__all__ = [
    "Puzzle", "StarBattle", "Takuzu", "Zip", "Seating", "Packing", "Sudoku", "Arrows", "Model",
    "Invalid", "SYMMETRIES",
    "Variable", "Bool", "Choice", "Literal", "Condition", "Grid",
    "read", "iter_read", "parse", "write", "convert", "draw",
    "check", "check_many", "check_array", "iter_check", "sample",
    "certify", "certify_many", "iter_certify", "verify", "verify_book", "keygen",
    "audit", "iter_audit", "grade", "grade_many", "iter_grade", "hint", "check_book", "generate", "sweep",
    "Client", "connect", "aio",
    "Verdict", "Result", "Certificate", "Verification", "Audit", "Repair", "Grade", "Hint", "Step",
    "BookReport", "Finding", "GeneratedBook", "SweepReport",
    "StarcertError", "InvalidArgument", "InvalidPuzzle", "ReadError", "ConvertError", "WriteError", "Incomplete",
    "Immutable", "StoreError", "ServiceError", "Unavailable", "DeadlineExceeded", "Cancelled", "Unauthenticated",
    "LimitExceeded", "EngineDisagreement",
    "__version__",
]  # fmt: skip
__all__ += [name for name in _CLASSES if name not in __all__]
