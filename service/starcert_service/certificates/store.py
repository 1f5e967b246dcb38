"""Certificates and grades on disk, by puzzle digest. A certificate is verified when it is read; a grade can't be."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from starcert_checkers.verifier import Refused
from starcert_puzzles.errors import WriteError
from starcert_puzzles.files import FilePath
from starcert_puzzles.puzzle import Entry, Puzzle

from ..api.errors import StoreError
from ..api.options import CertifyOptions, GradeOptions
from ..api.results import UNKNOWN, Result
from ..grade.report import Grade
from ..grade.stored import grade_as_text, grade_from_text, request_key
from .documents import result_in

SCHEMA_VERSION = 2
APPLICATION_ID = 0x53434552  # "SCER"
_SCHEMA = """CREATE TABLE certificates (
    digest TEXT NOT NULL, engine TEXT NOT NULL, certificate BLOB NOT NULL, PRIMARY KEY (digest, engine))"""
# Version 2 adds this table, when the first grade is kept. So a store is not written to by merely being opened.
_GRADES = """CREATE TABLE IF NOT EXISTS grades (
    digest TEXT NOT NULL, request TEXT NOT NULL, grade TEXT NOT NULL, PRIMARY KEY (digest, request))"""


class Store:
    """One SQLite file, which threads may share. Any fault in it is a StoreError."""

    def __init__(self, path: FilePath) -> None:
        self.path = os.fspath(path)
        self._lock = threading.Lock()
        with self._locked():
            # A rollback journal, not WAL: opening the file, or reading it, then never writes to it.
            self._db = sqlite3.connect(self.path, timeout=60, isolation_level=None, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def _prepare(self) -> None:
        """Sets up an empty file, and checks that any other is a sound store of this version."""

        def pragma(name: str) -> object:
            return self._db.execute(f"PRAGMA {name}").fetchone()[0]

        self._db.execute("BEGIN IMMEDIATE")
        if not os.path.getsize(self.path):
            self._db.execute(_SCHEMA)
            self._db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            self._db.execute("PRAGMA user_version = 1")
        if pragma("application_id") != APPLICATION_ID:
            raise StoreError(f"{self.path} is not a starcert store; it was left untouched")
        version = pragma("user_version")
        if version not in (1, SCHEMA_VERSION):
            raise StoreError(f"{self.path} has schema version {version}, which needs a newer starcert")
        self._db.execute("COMMIT")
        fault = pragma("quick_check(1)")
        if fault != "ok":
            raise sqlite3.DatabaseError(" ".join(str(fault).split()))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Holds the lock, and turns SQLite's errors into StoreError."""
        try:
            with self._lock:
                yield
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_FULL", "SQLITE_IOERR_WRITE")):
                raise WriteError(None, str(error), self.path) from None
            raise StoreError(f"the store {self.path} can't be used ({error}); it was left untouched") from None

    def _find(self, puzzle: Puzzle, options: CertifyOptions) -> Result | None:
        """The stored result, if enough engines agreed on it. One that all three agreed on serves either request."""
        with self._locked():
            row = self._db.execute(
                "SELECT CAST(certificate AS BLOB) FROM certificates WHERE digest = ? AND engine IN (?, 'all') "
                "ORDER BY engine = ? DESC",
                (puzzle.digest, options.engine, options.engine),
            ).fetchone()
        if row is None:
            return None
        try:
            result = result_in(row[0], puzzle)
        except Refused as refusal:
            raise StoreError(
                f"the store {self.path} is damaged: its certificate for {puzzle.digest[:16]} is not valid "
                f"({refusal}); it was left untouched"
            ) from None
        agreeing = {run.name for run in result.engines if run.verdict is not UNKNOWN}
        if puzzle.stated_rules():
            from ..solve.check import compare_settings

            compare_settings([result])
        required = 3 if options.engine == "all" else 2
        return result if len(agreeing) >= required else None

    def keep(self, results: Sequence[Result], options: CertifyOptions) -> None:
        """Stores the certificates of those results that have one, in one transaction."""
        rows = [
            (result.puzzle.digest, options.engine, bytes(result.certificate))
            for result in results
            if result.certificate and isinstance(result.puzzle, Puzzle)
        ]
        if rows:
            with self._locked(), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.executemany("INSERT OR REPLACE INTO certificates VALUES (?, ?, ?)", rows)

    def recall(self, entries: Sequence[Entry], options: CertifyOptions) -> list[Result | None]:
        """For each entry, its stored result or None."""
        return [self._find(entry, options) if isinstance(entry, Puzzle) else None for entry in entries]

    def keep_grades(self, grades: Sequence[Grade], options: GradeOptions) -> None:
        """Stores those that are about a puzzle, in one transaction."""
        rows = [
            (grade.puzzle.digest, request_key(grade.puzzle, options), grade_as_text(grade))
            for grade in grades
            if isinstance(grade.puzzle, Puzzle)
        ]
        if rows:
            with self._locked(), self._db:
                self._db.execute("BEGIN IMMEDIATE")
                self._db.execute(_GRADES)
                self._db.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
                self._db.executemany("INSERT OR REPLACE INTO grades VALUES (?, ?, ?)", rows)

    def recall_grades(self, entries: Sequence[Entry], options: GradeOptions) -> list[Grade | None]:
        """For each entry, its grade under just these options and techniques, or None."""
        with self._locked():
            has_grades = self._db.execute("PRAGMA user_version").fetchone()[0] == SCHEMA_VERSION
        return [self._find_grade(it, options) if has_grades and isinstance(it, Puzzle) else None for it in entries]

    def _find_grade(self, puzzle: Puzzle, options: GradeOptions) -> Grade | None:
        key = (puzzle.digest, request_key(puzzle, options))
        with self._locked():
            row = self._db.execute("SELECT grade FROM grades WHERE digest = ? AND request = ?", key).fetchone()
        try:
            return grade_from_text(row[0], puzzle) if row else None
        except (ValueError, TypeError, KeyError):
            raise StoreError(
                f"the store {self.path} is damaged: a grade can't be read; it was left untouched"
            ) from None

    def close(self) -> None:
        """Closes the file, once no other thread is using it."""
        with self._lock:
            self._db.close()
