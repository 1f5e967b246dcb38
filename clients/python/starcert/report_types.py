"""The public types that `import starcert` leaves until they are used."""

from starcert_service.audit.report import Audit, Repair
from starcert_service.book.findings import BookReport, Finding
from starcert_service.certificates.verify import Verification
from starcert_service.generate.book import GeneratedBook
from starcert_service.grade.report import Grade, Hint, Step
from starcert_service.sweep.report import SweepReport

__all__ = [
    "Audit",
    "BookReport",
    "Finding",
    "GeneratedBook",
    "Grade",
    "Hint",
    "Repair",
    "Step",
    "SweepReport",
    "Verification",
]
