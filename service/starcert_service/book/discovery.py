"""From files, folders and manifests to a list of books, and from each book to its rows and its hash."""

import hashlib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import IO, TYPE_CHECKING

from starcert_puzzles.errors import ReadError
from starcert_puzzles.formats import manifest, parts, reading
from starcert_puzzles.formats.context import Listing, ReadSettings
from starcert_puzzles.puzzle import Entry

from .own_files import is_own_output

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

# In a folder, everything is read as a book, since a damaged one must fail. These two kinds of name are exceptions.
_NO_BOOK = re.compile(
    r"^~\$|^(readme|licen[cs]e|changelog|notice|makefile)(\.txt)?$|^sources\.(tsv|txt)$"
    r"|^(package(-lock)?|[jt]sconfig)\.json$|^(robots|requirements)\.txt$"
    r"|\.(md|rst|svg|ico|pdf|css|pyc|db|sqlite3?|key|pub|pem|log|[ot]tf|woff2?)$",
    re.IGNORECASE,
)
_BOOK_IF_IT_HAS_PUZZLES = re.compile(
    r"\.(html?|xml|png|jpe?g|gif|[cm]?[jt]sx?|py|sh|toml|ya?ml|ini)$",
    re.IGNORECASE,
)


class _HashingReader(io.RawIOBase):
    """Hashes the very bytes that are read, whatever happens to the file meanwhile."""

    def __init__(self, raw: IO[bytes], book: "Book") -> None:
        self._raw = raw
        self._book = book
        self.hash = hashlib.sha256()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        data = self._raw.read(len(view))
        view[: len(data)] = data
        self.hash.update(data)
        self._book.bytes_read += len(data)
        return len(data)


class Book:
    """One source of puzzles: a file, standard input, or a puzzle typed in the place of a path."""

    def __init__(self, path: str, listing: Listing | None = None) -> None:
        self.path = path
        self.listing = listing or Listing()  # what a manifest says of it
        self.listed_stars = self.listing.stars or None
        self.size = os.path.getsize(path) if os.path.isfile(path) else 0
        self.bytes_read = 0
        self.sha256 = ""

    def entries(self, settings: ReadSettings) -> Iterator[Entry]:
        """Streams its rows. `sha256` is set once they have all been read."""
        return reading.tolerantly(self._read(settings), self.path)

    def _read(self, settings: ReadSettings) -> Iterator[Entry]:
        with self._hashed() as stream:
            yield from self._to_the_end(reading.read_stream(stream, self.path, settings, self.listing))

    def can_be_cut(self, settings: ReadSettings) -> bool:
        """Whether `cutter` suits it. Only a file can be looked at first."""
        if not os.path.isfile(self.path) or not os.access(self.path, os.R_OK):
            return False
        with self._open() as raw:
            return parts.can_be_cut(raw, reading.context_for(self.path, settings, self.listing))

    @contextmanager
    def cutter(self, settings: ReadSettings) -> Iterator[parts.Cutter]:
        """With `entries_left_by`, in the place of `entries`, for a book that other processes read."""
        with self._hashed() as stream:
            yield parts.Cutter(stream, self.path, settings, self.listing)

    def entries_left_by(self, cutter: parts.Cutter) -> Iterator[Entry]:
        """The rows after the parts that have been read."""
        return reading.tolerantly(self._to_the_end(cutter.rest()), self.path, cutter.rows_read)

    @contextmanager
    def _hashed(self) -> Iterator[IO[bytes]]:
        with self._open() as raw:
            self._hashing = _HashingReader(raw, self)
            with io.BufferedReader(self._hashing) as stream:
                yield stream

    def _to_the_end(self, entries: Iterator[Entry]) -> Iterator[Entry]:
        yield from entries
        self._hashing.read()  # the hash must also cover whatever follows the last row
        self.sha256 = self._hashing.hash.hexdigest()

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if reading.is_typed(self.path):
            return io.BytesIO(self.path.encode(errors="replace"))
        if self.path == "-":
            return nullcontext(sys.stdin.buffer)  # it is not ours to close
        return reading.open_book(self.path)


class UploadedBook(Book):
    """A book that came in a request. Its `path` is only a name, and is never looked up."""

    def __init__(self, name: str, content: bytes) -> None:
        super().__init__("")
        self.path = name
        self.size = len(content)
        self._content = content

    def can_be_cut(self, settings: ReadSettings) -> bool:
        return False

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        return io.BytesIO(self._content)


class DiscoveredBooks:
    """The books that some files, folders and manifests lead to. A book that is reached twice is listed once."""

    def __init__(self, paths: Iterable[str | UploadedBook]) -> None:
        self.missing: list[tuple[str, str]] = []  # a manifest, and an id in it that has no file
        self.skipped: list[str] = []  # in a folder, but not books
        self.is_whole_collection = False  # a folder or a manifest was given, rather than some files
        self.files: list[str] = []  # that are read: books and manifests
        self._books: dict[str, Book] = {}  # by real path
        self._visited_folders: set[str] = set()
        self._reached = 0  # the books, new or not, that the latest path leads to
        for path in paths:
            if isinstance(path, UploadedBook):
                self._books[path.path] = path
                continue
            self._reached = 0
            self._visited_folders.clear()
            self._add_path(path)
            if not self._reached:
                raise ReadError(f"{path}: there is no book in it")
        if not self._books and not self.missing:
            raise ReadError("no book was given")

    @property
    def books(self) -> list[Book]:
        """The books, in the order in which they were found."""
        return list(self._books.values())

    def _add_path(self, path: str) -> None:
        if os.path.isdir(path):
            self._add_folder(path)
        elif manifest.is_manifest(path):
            self._add_manifest(path)
        else:
            self._add_book(path, manifest.listing_beside(path) if os.path.isfile(path) else None)

    def _add_book(self, path: str, listing: Listing | None) -> None:
        self._reached += 1
        self.files += [path, os.path.join(os.path.dirname(path), manifest.NAME)]
        self._books.setdefault(os.path.realpath(path), Book(path, listing))

    def _add_manifest(self, path: str) -> None:
        self.is_whole_collection = True
        self.files.append(path)
        folder = os.path.dirname(path)
        listings = manifest.read_manifest(path)
        self._reached += len(listings)
        names = sorted(os.listdir(folder or "."))
        for book, listing in listings.items():
            covered = [name for name in names if manifest.covers(book, name)]
            if not covered and (path, book) not in self.missing:
                self.missing.append((path, book))
            for name in covered:
                self._add_book(os.path.join(folder, name), listing)

    def _add_folder(self, folder: str) -> None:
        real_folder = os.path.realpath(folder)
        if real_folder in self._visited_folders:  # links can make a loop
            return
        self._visited_folders.add(real_folder)
        self.is_whole_collection = True
        paths = [os.path.join(folder, name) for name in sorted(os.listdir(folder))]
        paths = [path for path in paths if not is_own_output(path)]
        # Manifests go first, so that their books get the star counts that they list.
        manifests = [path for path in paths if manifest.is_manifest(path)]
        for path in manifests:
            self._add_manifest(path)
        for path in paths:
            is_hidden = os.path.basename(path).startswith(".")
            if is_hidden or path in manifests or path in self.skipped:
                continue
            if os.path.isdir(path):
                self._add_folder(path)
            elif os.path.realpath(path) in self._books or not _is_no_book(path):
                self._add_book(path, None)
            else:
                self.skipped.append(path)


def _is_no_book(path: str) -> bool:
    """A broken link counts as a book, so that it fails. A pipe or a device doesn't."""
    name = os.path.basename(path)
    if _NO_BOOK.search(name) or (os.path.exists(path) and not os.path.isfile(path)):
        return True
    return bool(_BOOK_IF_IT_HAS_PUZZLES.search(name)) and os.path.exists(path) and not reading.holds_puzzles(path)
