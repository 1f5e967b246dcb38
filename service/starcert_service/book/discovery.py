"""From files, folders and manifests to a list of books, and from each book to its rows and its hash."""

import hashlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from typing import IO, Any

from starcert_puzzles.errors import ReadError
from starcert_puzzles.formats import manifest, reading
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.puzzle import Entry

# In a folder, everything is read as a book unless its name says that it is none: a damaged book must fail.
_NO_BOOK = re.compile(
    r"^~\$|^(readme|licen[cs]e|changelog|notice|makefile)(\.txt)?$|^sources\.(tsv|txt)$"
    r"|\.(md|rst|html?|xml|svg|png|jpe?g|gif|ico|pdf|css|js|py|pyc|sh|toml|ya?ml|ini|db|sqlite3?|key|pub|pem|log)$",
    re.IGNORECASE,
)
_OWN_OUTPUT = re.compile(
    rb"\xef\xbb\xbffile,line,row,name,verdict,"
    rb'|\{"name": "(?:[^"\\]|\\.)*", "verdict": "\w+", ("certified": \w+, )?"findings": '
    rb'|<!doctype html>.*name="starcert-format-version"|<\?xml[^>]*>\s*<testsuites name="starcert book"',
    re.DOTALL,
)


def is_own_output(path: str) -> bool:
    """An earlier run's report or certificate, which may lie among the books."""
    if os.path.basename(path) in ("book-certificate.json", "certificates.zip"):
        return True
    with suppress(OSError), open(path, "rb") if os.path.isfile(path) else io.BytesIO() as file:
        return bool(_OWN_OUTPUT.match(file.read(2048)))
    return False


class _Hashing(io.RawIOBase):
    """The hash is of the very bytes that were read, whatever happens to the file meanwhile."""

    def __init__(self, raw: IO[bytes], book: "Book") -> None:
        self._raw, self._book, self.hash = raw, book, hashlib.sha256()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._raw.read(len(buffer))
        buffer[: len(data)] = data
        self.hash.update(data)
        self._book.bytes_read += len(data)
        return len(data)


class Book:
    def __init__(self, path: str, listed_stars: int | None = None) -> None:
        self.path, self.listed_stars = path, listed_stars
        self.size = os.path.getsize(path) if os.path.isfile(path) else 0
        self.bytes_read, self.sha256 = 0, ""

    def entries(self, settings: ReadSettings) -> Iterator[Entry]:
        """`sha256` is set once they have all been read."""
        return reading.tolerantly(self._read(settings), self.path)

    def _read(self, settings: ReadSettings) -> Iterator[Entry]:
        stream = sys.stdin.buffer if self.path == "-" else None
        stream = io.BytesIO(self.path.encode(errors="replace")) if reading.is_typed(self.path) else stream
        with nullcontext(stream) if stream else reading.open_book(self.path) as raw:
            hashing = _Hashing(raw, self)
            yield from reading.read_stream(io.BufferedReader(hashing), self.path, settings, lambda: self.listed_stars)
            hashing.read()
            self.sha256 = hashing.hash.hexdigest()


class Shelf:
    def __init__(self, paths: Iterable[str]) -> None:
        self.missing: list[tuple[str, str]] = []  # manifest, and the id that it lists
        self.skipped: list[str] = []
        self.whole = False  # a folder or a manifest was given, rather than some files
        self._books: dict[str, Book] = {}
        self._folders: set[str] = set()
        for path in paths:
            count = len(self._books) + len(self.missing)
            if os.path.isdir(path):
                self._add_folder(path)
            elif manifest.is_manifest(path):
                self._add_manifest(path)
            else:
                self._add(path, manifest.stars_beside(path) if os.path.isfile(path) else None)
            if count == 0 == len(self._books) + len(self.missing):
                raise ReadError(f"{path}: there is no book in it")
        if not self._books and not self.missing:
            raise ReadError("no book was given")

    @property
    def books(self) -> list[Book]:
        return list(self._books.values())

    def _add(self, path: str, stars: int | None) -> None:
        self._books.setdefault(os.path.realpath(path), Book(path, stars))

    def _add_manifest(self, path: str) -> None:
        self.whole, folder = True, os.path.dirname(path)
        listings, names = manifest.read_manifest(path), sorted(os.listdir(folder or "."))
        for listing in listings:
            found = [name for name in names if listing.covers(name)]
            self.missing += [] if found or (path, listing.id) in self.missing else [(path, listing.id)]
            for name in found:
                self._add(os.path.join(folder, name), listing.stars)

    def _add_folder(self, folder: str) -> None:
        if os.path.realpath(folder) in self._folders:
            return
        self._folders.add(os.path.realpath(folder))
        self.whole, paths = True, [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
        paths = [path for path in paths if not is_own_output(path)]
        manifests = list(filter(manifest.is_manifest, paths))
        for path in manifests:
            self._add_manifest(path)
        for path in paths:
            if path in manifests or os.path.realpath(path) in self._books or os.path.basename(path)[0] == ".":
                continue
            if os.path.isdir(path):
                self._add_folder(path)
            elif _NO_BOOK.search(os.path.basename(path)) or (os.path.exists(path) and not os.path.isfile(path)):
                self.skipped.append(path)
            else:
                self._add(path, None)
