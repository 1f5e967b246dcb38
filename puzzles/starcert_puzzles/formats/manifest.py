"""A publisher's manifest.json: the books of a folder, and how each is to be read."""

import json
import os
from typing import Any

from ..errors import InvalidArgument, ReadError
from ..overwriting import start_of
from ..words import shown
from .context import Listing
from .decoding import Text
from .roles import key_map
from .values import whole_number

NAME = "manifest.json"
_SUFFIXES = (".csv", ".json", ".jsonl", ".txt", ".xlsx", ".ods", ".js", ".ts")


def covers(book: str, file_name: str) -> bool:
    """Whether a book's id is about that file. The id `daily` stands for every daily_*.csv."""
    name = file_name.removesuffix(".gz")
    if book == "daily" and name.startswith("daily_"):
        return name.endswith(".csv")
    return name != NAME and name.startswith(book) and name.removeprefix(book) in _SUFFIXES


def lists_books(document: dict[str, object]) -> bool:
    """Whether a JSON object is a manifest, rather than a book or a logic grid."""
    return "categories" in document and not {"puzzles", "levels", "data", "clues"} & set(document)


def _document(path: str) -> Any:
    with open(path, "rb") as file:
        return json.loads(Text(file).whole())


def is_manifest(path: str) -> bool:
    """Whether a file is a manifest, by its name or else by its content."""
    if os.path.basename(path) == NAME:
        return True
    if not path.endswith(".json") or not os.path.isfile(path) or os.path.getsize(path) > 2**16:
        return False
    try:
        return isinstance(document := _document(path), dict) and lists_books(document)
    except (OSError, EOFError, ValueError, RecursionError):
        return False


def read_manifest(path: str) -> dict[str, Listing]:
    """The books that a manifest lists, by their ids. Raises ReadError with the cause."""
    try:
        document = _document(path)
        categories = document.get("categories") if isinstance(document, dict) else None
        if not isinstance(categories, list):
            raise ReadError("a manifest needs a list under 'categories'")
        return dict(map(_listing, categories))
    except json.JSONDecodeError as error:
        raise ReadError(f"{path}, line {error.lineno}: this is not JSON: {error.msg.lower()}") from None
    except OSError as error:
        raise ReadError(f"{path}: {error.strerror or error}") from None
    except (ValueError, TypeError, EOFError, RecursionError) as error:
        raise ReadError(f"{path}: {error}") from None


def _listing(category: object) -> tuple[str, Listing]:
    if not isinstance(category, dict) or not isinstance(category.get("id"), str | int):
        raise InvalidArgument(f"a category has no id: {shown(category)}")
    stars = whole_number(category.get("stars") or 0, "stars")
    return str(category["id"]), Listing(stars, key_map(category.get("map")))


def listing_beside(path: str) -> Listing:
    """What a manifest in the book's folder says of it. A manifest.json of some other program's says nothing."""
    manifest = os.path.join(os.path.dirname(path), NAME)
    if not os.path.isfile(manifest) or b"categories" not in start_of(manifest, 2**20).replace(b"\0", b""):
        return Listing()
    listings = read_manifest(manifest)
    return next((listings[book] for book in listings if covers(book, os.path.basename(path))), Listing())
