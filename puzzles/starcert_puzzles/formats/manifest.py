"""A publisher's manifest.json: the books of a folder, and their star counts."""

import json
import os
from typing import NamedTuple

from ..errors import InvalidArgument, ReadError
from ..words import shown
from .decoding import Text
from .numbers import whole_number

NAME = "manifest.json"


class Listing(NamedTuple):
    """What a manifest says of one book."""

    id: str
    stars: int | None

    def covers(self, file_name: str) -> bool:
        """Whether this is about that file. The id `daily` stands for every daily_*.csv."""
        name = file_name.removesuffix(".gz")
        if self.id == "daily" and name.startswith("daily_"):
            return name.endswith(".csv")
        return name == f"{self.id}.csv"


def lists_books(document: dict[str, object]) -> bool:
    """Whether a JSON object is a manifest, rather than a book."""
    return "categories" in document and not {"puzzles", "levels", "data"} & set(document)


def is_manifest(path: str) -> bool:
    """Whether a file is a manifest, by its name or else by its content."""
    if os.path.basename(path) == NAME:
        return True
    if not path.endswith(".json") or not os.path.isfile(path):
        return False
    try:
        with open(path, "rb") as file:
            head = Text(file).head
    except (OSError, EOFError, ReadError):
        return False
    try:
        return head.lstrip().startswith("{") and lists_books(json.loads(head))
    except (ValueError, RecursionError):
        return False


def read_manifest(path: str) -> list[Listing]:
    """The books that a manifest lists. Raises ReadError with the cause."""
    try:
        with open(path, "rb") as file:
            text = Text(file)
            document = json.loads(text.head + text.more())
        categories = document.get("categories") if isinstance(document, dict) else None
        if not isinstance(categories, list):
            raise ReadError("a manifest needs a list under 'categories'")
        return [_listing(category) for category in categories]
    except json.JSONDecodeError as error:
        raise ReadError(f"{path}, line {error.lineno}: this is not JSON: {error.msg.lower()}") from None
    except OSError as error:
        raise ReadError(f"{path}: {error.strerror or error}") from None
    except (ValueError, EOFError, RecursionError) as error:
        raise ReadError(f"{path}: {error}") from None


def _listing(category: object) -> Listing:
    if not isinstance(category, dict) or not isinstance(category.get("id"), str | int):
        raise InvalidArgument(f"a category has no id: {shown(category)}")
    stars = category.get("stars")
    return Listing(str(category["id"]), None if stars in (None, "") else whole_number(stars, "stars"))


def stars_beside(path: str) -> int | None:
    """The book's star count according to a manifest in its folder."""
    manifest = os.path.join(os.path.dirname(path), NAME)
    listings = read_manifest(manifest) if os.path.isfile(manifest) else []
    return next((listing.stars for listing in listings if listing.covers(os.path.basename(path))), None)
