"""From the many forms in which a caller may give an argument to the one that the operations take. This is internal."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath, path_of
from starcert_puzzles.limits import MAX_BYTES
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_service.api.options import Rating
from starcert_service.api.results import Result

Ratings = FilePath | Mapping[str, Any] | Sequence[FilePath] | None

_ABSENT: Any = object()  # fills the shorter of two lists, where None is a value


def snapshot(item: Any) -> Any:
    """The item as it is now, if it is a puzzle that can change."""
    return item.snapshot() if getattr(item, "can_change", False) else item


def as_entries(batch: list[Any]) -> list[Entry]:
    """Refuses anything else. A result keeps its puzzle, so one that can change is copied."""
    kinds = set(map(type, batch))  # quicker than a test of each item
    for kind in kinds:
        if not issubclass(kind, Puzzle | Invalid):
            raise not_a_puzzle(next(item for item in batch if type(item) is kind))
    return list(map(snapshot, batch)) if any(getattr(kind, "can_change", False) for kind in kinds) else batch


def as_paths(paths: FilePath | Iterable[FilePath]) -> list[str]:
    """One path or several, as a list of strings."""
    if isinstance(paths, str) or not isinstance(paths, Iterable):
        return [path_of(paths)]
    return [path_of(path) for path in paths]


def several(puzzles: Iterable[Entry]) -> Iterable[Entry]:
    """Refuses a single entry where several are expected. An `Invalid` is a tuple, so it needs its own test."""
    if isinstance(puzzles, Invalid) or not isinstance(puzzles, Iterable):
        raise InvalidArgument(f"this takes several puzzles, not one {type(puzzles).__name__}; make a list", "puzzles")
    return puzzles


def with_answers(puzzles: Iterable[Entry], answers: Iterable[Any]) -> Iterator[Entry]:
    """Each puzzle, with the answer at the same position stored in it."""
    for puzzle, answer in zip_longest(puzzles, answers, fillvalue=_ABSENT):
        if puzzle is _ABSENT or answer is _ABSENT:
            raise InvalidArgument("known must have one solution, or None, for each puzzle", "known")
        yield puzzle.with_answer(answer) if isinstance(puzzle, Puzzle) else puzzle


def not_a_puzzle(value: object) -> InvalidArgument:
    """The error for a value that was given in a puzzle's place."""
    return InvalidArgument(f"a {type(value).__name__} is not a puzzle; make one, or use starcert.read", "puzzle")


def valid_puzzle(puzzle: object) -> Puzzle:
    """The puzzle, for calls that have no way to answer `invalid`. Anything else is refused."""
    if isinstance(puzzle, Invalid):
        raise InvalidArgument(puzzle.error, puzzle.field)
    if not isinstance(puzzle, Puzzle):
        raise not_a_puzzle(puzzle)
    return puzzle


def marks_as_text(puzzle: Entry, marks: Any) -> str:
    """A player's marks, in any form that the family takes, as text."""
    if not isinstance(puzzle, Puzzle) or marks is None or len(marks) == 0:
        return ""
    return puzzle.parse_assignment(marks, "marks", partial=True)


def technique_changes(techniques: Ratings) -> tuple[list[Rating], list[str]]:
    """The ratings in a techniques file, and its own tiers."""
    if techniques is None:
        return [], []
    from starcert_service.grade.ratings import read_changes

    return read_changes(techniques)


def technique_files(techniques: Ratings) -> list[str]:
    """The files that the ratings are read from, if they are not given as a mapping."""
    return [] if techniques is None or isinstance(techniques, Mapping) else as_paths(techniques)


def public_keys(trust: FilePath | Sequence[FilePath]) -> list[str]:
    """The keys in these files, as PEM."""
    paths = as_paths(trust)
    if not paths:
        return []
    from starcert_service.certificates.signing import read_public_key

    return list(map(read_public_key, paths))


def certificate_bytes(certificate: bytes | FilePath | Result | Mapping[str, Any]) -> bytes:
    """The bytes of a certificate, in whichever form it was given."""
    if isinstance(certificate, Result):
        return bytes(certificate.certificate or b"")
    if isinstance(certificate, bytes | bytearray):
        return bytes(certificate)
    if isinstance(certificate, Mapping):
        import json

        return json.dumps(certificate).encode()
    if not isinstance(certificate, str | os.PathLike):
        raise InvalidArgument("a certificate is bytes, a path, a result or a mapping", "certificate")
    if isinstance(certificate, str) and certificate.lstrip().startswith("{"):
        return certificate.encode(errors="replace")
    from starcert_puzzles.formats.reading import open_book

    with open_book(os.fspath(certificate)) as file:
        return file.read(MAX_BYTES + 1)
