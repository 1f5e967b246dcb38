"""The public types that `import starcert` leaves until they are used."""

from starcert_service.audit.report import Audit, Repair
from starcert_service.book.findings import BookReport, Finding
from starcert_service.certificates.verify import Verification
from starcert_service.grade.report import Grade, Hint, Step

__all__ = ["Audit", "BookReport", "Finding", "Grade", "Hint", "Repair", "Step", "Verification"]
