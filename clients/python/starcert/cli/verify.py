"""starcert verify"""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from starcert_checkers.verifier import Refused, is_book_certificate, open_certificate
from starcert_puzzles.errors import ConvertError, InvalidArgument, ReadError
from starcert_puzzles.files import write_file
from starcert_puzzles.formats.manifest import is_manifest
from starcert_puzzles.formats.reading import open_book
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_service.book.discovery import DiscoveredBooks
from starcert_service.certificates.verify import Verification

from ..client import Client
from . import inputs
from .check import draw_solutions
from .console import NOT_UNIQUE, UNUSABLE, WELL, Console, complain


def _certificate_paths(arguments: list[str]) -> Iterator[str]:
    """The paths, with each folder replaced by the JSON files in it."""
    for path in arguments:
        if not os.path.isdir(path):
            yield path
            continue
        found = sorted(str(file) for file in Path(path).glob("*.json"))
        if not found:
            raise ReadError(f"{path}: there is no certificate in it")
        yield from found


def _read_certificate(path: str) -> bytes:
    """Reads one byte past the limit, so that a file that is too large can be refused."""
    source = sys.stdin.buffer if path == "-" else open_book(path)
    with source as file:
        return file.read(MAX_BYTES + 1)


def _is_collection(path: str) -> bool:
    return os.path.isdir(path) or is_manifest(path)


class _Verifier:
    """Verifies and exports the certificates of one command line."""

    def __init__(self, args: Namespace, client: Client, console: Console) -> None:
        self.args = args
        self.client = client
        self.console = console
        self.books: list[str] = [*args.book, *args.puzzle]
        if (args.row or args.name) and not self.books:
            raise InvalidArgument("--row and --name pick among your own puzzles, so they need --puzzle")
        self._puzzles: dict[str, Puzzle] = {}  # those of the books, by digest; read when first needed
        self._exported_stems: set[str] = set()

    def _read_books(self, files: list[str]) -> None:
        for entry in inputs.entries(self.args, files):
            if isinstance(entry, Invalid):
                complain(entry.error)
                self.console.note_status(UNUSABLE)
            else:
                inputs.warn_of_reading(entry)
                self._puzzles.setdefault(entry.digest, entry)
        if not self._puzzles:
            raise InvalidArgument("there is no puzzle to compare the certificate with")

    def _readers_puzzle(self, data: bytes) -> Puzzle | None:
        """The puzzle that the certificate claims to be about, if the reader has it, or else their first."""
        if not self.books:
            return None
        if not self._puzzles:
            self._read_books(self.books)
        try:
            claimed = str(open_certificate(data)["digest"])
        except Refused:
            claimed = ""
        return self._puzzles.get(claimed) or next(iter(self._puzzles.values()))

    def verify(self, path: str, data: bytes) -> Verification:
        """Verifies the certificate of a puzzle or of a book, whichever `data` is."""
        args = self.args
        if not is_book_certificate(data):
            return self.client.verify(data, puzzle=self._readers_puzzle(data), trust=args.trust)
        # A --puzzle that is a folder or a manifest stands for whole books.
        books = [*args.book, *filter(_is_collection, args.puzzle)]
        files = [file for file in args.puzzle if file not in books]
        if args.row or args.name:
            files = [book.path for book in DiscoveredBooks(self.books).books]
        if files and not self._puzzles:
            self._read_books(files)
        return self.client.verify_book(
            path,
            books,
            puzzles=self._puzzles.values() if files else (),
            trust=args.trust,
            workers=inputs.workers(args),
            **inputs.settings(args),
        )

    def export(self, path: str, data: bytes) -> dict[str, object]:
        """Writes the certificate as CNF and DRAT files. Returns the fields that --json adds about that."""
        from starcert_service.certificates.export import as_drat

        stem = "certificate" if path == "-" else Path(path).stem
        try:
            if is_book_certificate(data):
                raise ConvertError("a book certificate can't be exported; unzip its archive and export those")
            if stem in self._exported_stems:
                raise ConvertError(f"it was not exported, since another certificate is also called {stem}")
            texts = as_drat(data)
        except ConvertError as error:
            complain(f"{path}: {error}")
            return {"exported": [], "export_error": str(error)}
        self._exported_stems.add(stem)
        written = [os.path.join(self.args.export, f"{stem}.{suffix}") for suffix in ("cnf", "drat")]
        for target, text in zip(written, texts):
            write_file(target, text)
        self.console.say(f"  exported: {' and '.join(written)}")
        return {"exported": written, "export_error": None}


def run(args: Namespace) -> int:
    """Says whether each certificate is valid, and returns the exit status."""
    paths = list(_certificate_paths(args.files))
    with inputs.client(args) as client, Console(args) as console:
        verifier = _Verifier(args, client, console)
        for done, path in enumerate(paths, 1):
            try:
                data = _read_certificate(path)
            except ReadError as error:
                console.note_status(UNUSABLE)
                data = b""
                outcome = Verification(False, reason=str(error))
            else:
                outcome = verifier.verify(path, data)
            has_proof = outcome.valid
            shortfall = outcome.differs_from(args.expect or "unique") if has_proof else ""
            if shortfall and args.expect:  # it is no certificate of what the user has asked about
                outcome = replace(outcome, valid=False, verdict=None, reason=shortfall)
            has_passed = has_proof and not shortfall
            console.note_status(WELL if has_passed else NOT_UNIQUE)
            _show(console, path, outcome, inputs.should_draw(args, len(paths)), bool(verifier.books))
            if outcome.valid and shortfall:
                console.say("  ", "FAILED", NOT_UNIQUE, f": {shortfall}; --expect any accepts that")
            exported = verifier.export(path, data) if args.export and has_proof else {}
            if args.json:
                console.record({"name": path, **outcome.to_json(), "passed": has_passed, **exported})
            console.progress(done, len(paths), " certificates")
    return console.status


def _claim(outcome: Verification) -> str:
    """What a valid certificate proves, and of which books or puzzle."""
    if outcome.covers:
        verdict = "unique" if outcome.verdict == "unique" else "not all unique"
        return f"{verdict} ({outcome.covers})"
    assert outcome.puzzle
    return f"{outcome.verdict} ({outcome.puzzle.describe()}; digest {outcome.puzzle.digest[:12]})"


def _show(console: Console, path: str, outcome: Verification, drawn: bool, is_compared: bool) -> None:
    """A certificate is about one puzzle alone, so that is shown, unless it was compared with the user's own."""
    if outcome.valid:
        signed = f", signed by {outcome.signed_by}" if outcome.signed_by else ""
        if outcome.signature_checked is False:
            signed = "; its signature was not checked, since no --trust was given"
        console.say(f"{path}: ", "valid", WELL, f": {_claim(outcome)}{signed}")
    else:
        console.say(f"{path}: ", "NOT VALID", NOT_UNIQUE, f": {outcome.reason}")
    if outcome.puzzle and drawn:
        draw_solutions(console, outcome.puzzle, outcome.solutions)
    elif outcome.puzzle and not is_compared:
        console.say(f"  about: {json.dumps(outcome.puzzle.to_record(), ensure_ascii=False)}")
