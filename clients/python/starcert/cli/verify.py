"""starcert verify"""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from starcert_checkers.verifier import Refused, open_certificate
from starcert_puzzles.errors import ConvertError, InvalidArgument, ReadError
from starcert_puzzles.files import write_file
from starcert_puzzles.formats.reading import open_book
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Invalid, Puzzle
from starcert_service.book.verifying import is_book_certificate
from starcert_service.certificates.verify import Verification

from ..client import Client
from . import inputs
from .check import draw_solutions
from .console import NOT_UNIQUE, UNUSABLE, WELL, Console, complain


def _paths(arguments: list[str]) -> Iterator[str]:
    for path in arguments:
        if not os.path.isdir(path):
            yield path
        elif found := sorted(map(str, Path(path).glob("*.json"))):
            yield from found
        else:
            raise ReadError(f"{path}: there is no certificate in it")


class _Verifier:
    def __init__(self, args: Namespace, client: Client, console: Console) -> None:
        self.args, self.client, self.console = args, client, console
        self.books: list[str] = args.book + [args.puzzle] * (args.puzzle is not None)
        self._puzzles: dict[str, Puzzle] = {}
        self._stems: set[str] = set()

    def _readers_puzzle(self, data: bytes) -> Puzzle | None:
        """The one that the certificate claims to be about, if the reader has it, or else their first."""
        if not self.books:
            return None
        for entry in [] if self._puzzles else inputs.entries(self.args, self.books):
            if isinstance(entry, Invalid):
                complain(entry.error)
                self.console.meet(UNUSABLE)
            else:
                self._puzzles.setdefault(entry.digest, entry)
        if not self._puzzles:
            raise InvalidArgument("there is no puzzle to compare the certificate with")
        try:
            claimed = str(open_certificate(data)["digest"])
        except Refused:
            claimed = ""
        return self._puzzles.get(claimed) or next(iter(self._puzzles.values()))

    def verify(self, path: str, data: bytes) -> Verification:
        args = self.args
        if not is_book_certificate(data):
            return self.client.verify(data, puzzle=self._readers_puzzle(data), trust=args.trust)
        how = {"trust": args.trust, "workers": inputs.workers(args), **inputs.settings(args)}
        outcome = self.client.verify_book(path, self.books, **how)
        if outcome.verdict != "unique" and not args.expect:
            self.console.meet(NOT_UNIQUE)
        return outcome

    def export(self, path: str, data: bytes) -> dict[str, object]:
        from starcert_service.certificates.export import as_drat

        try:
            if is_book_certificate(data):
                raise ConvertError("a book certificate can't be exported; unzip its archive and export those")
            if (stem := "certificate" if path == "-" else Path(path).stem) in self._stems:
                raise ConvertError(f"it was not exported, since another certificate is also called {stem}")
            texts = as_drat(data)
        except ConvertError as error:
            complain(f"{path}: {error}")
            return {"exported": [], "export_error": str(error)}
        self._stems.add(stem)
        written = [os.path.join(self.args.export, f"{stem}.{suffix}") for suffix in ("cnf", "drat")]
        for target, text in zip(written, texts):
            write_file(target, text)
        self.console.say(f"  exported: {' and '.join(written)}")
        return {"exported": written, "export_error": None}


def run(args: Namespace) -> int:
    paths = list(_paths(args.files))
    with inputs.client(args) as client, Console(args) as console:
        verifier = _Verifier(args, client, console)
        for done, path in enumerate(paths, 1):
            try:
                with sys.stdin.buffer if path == "-" else open_book(path) as file:
                    data = file.read(MAX_BYTES + 1)
            except ReadError as error:
                console.meet(UNUSABLE)
                data, outcome = b"", Verification(False, reason=str(error))
            else:
                outcome = verifier.verify(path, data)
            if outcome.valid and args.expect not in (None, outcome.verdict):
                reason = f"it proves the verdict {outcome.verdict}, not {args.expect}"
                outcome = replace(outcome, valid=False, verdict=None, reason=reason)
            console.meet(WELL if outcome.valid else NOT_UNIQUE)
            _show(console, path, outcome, len(paths) == 1 if args.draw is None else args.draw)
            exported = verifier.export(path, data) if args.export and outcome.valid else {}
            if args.json:
                console.record({"name": path, **outcome.to_json(), **exported})
            console.progress(done, len(paths), " certificates")
    return console.status


def _show(console: Console, path: str, outcome: Verification, drawn: bool) -> None:
    about = outcome.covers or (outcome.puzzle and f"{outcome.puzzle.describe()}; digest {outcome.puzzle.digest[:12]}")
    if outcome.valid:
        signed = f", signed by {outcome.signed_by}" if outcome.signed_by else ""
        claim = "not all unique" if outcome.covers and outcome.verdict != "unique" else outcome.verdict
        console.say(f"{path}: ", "valid", WELL, f": {claim} ({about}){signed}")
    else:
        console.say(f"{path}: ", "NOT VALID", NOT_UNIQUE, f": {outcome.reason}")
    if outcome.puzzle and drawn:
        draw_solutions(console, outcome.puzzle, outcome.solutions)
    elif outcome.puzzle:
        console.say(f"  {outcome.puzzle!r}")
