"""JUnit XML, for a book's rows or a sweep's seeds."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO
from xml.etree import ElementTree
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from starcert_puzzles.files import FilePath, replacing
from starcert_puzzles.words import printable

from .findings import Finding


class Suite:
    """Its totals come first in the file, so its cases wait on disk."""

    def __init__(self, cases: IO[str]) -> None:
        self._cases = cases
        self.tests = self.failures = 0

    def add(self, attributes: dict[str, str], findings: Sequence[Finding], on_failure: str) -> None:
        """A case, which fails if a finding is an error. XML has no way to write most control characters."""
        case = ElementTree.Element("testcase", {key: printable(value) for key, value in attributes.items()})
        if errors := [finding for finding in findings if finding.severity == "error"]:
            message = printable("; ".join(error.message for error in errors))
            ElementTree.SubElement(case, "failure", type=errors[0].code, message=message).text = printable(on_failure)
        if findings:
            lines = (printable(f"{severity} {code}: {message}") for code, severity, message in findings)
            ElementTree.SubElement(case, "system-out").text = "\n".join(lines)
        self._cases.write(ElementTree.tostring(case, "unicode") + "\n")
        self.tests += 1
        self.failures += bool(errors)


@contextmanager
def suite_in(path: FilePath, name: str) -> Iterator[Suite]:
    """Writes the file when the block ends well."""
    with replacing(path) as out, tempfile.TemporaryFile("w+", encoding="utf-8") as cases:
        suite = Suite(cases)
        yield suite
        totals = {"name": name, "tests": str(suite.tests), "failures": str(suite.failures), "errors": "0"}
        document = XMLGenerator(out, "UTF-8")
        document.startDocument()
        for tag in ("testsuites", "testsuite"):
            document.startElement(tag, AttributesImpl(totals))
        cases.seek(0)
        shutil.copyfileobj(cases, out)
        for tag in ("testsuite", "testsuites"):
            document.endElement(tag)
