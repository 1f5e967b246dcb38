"""A publisher's manifest.json: the books of a folder, and their star counts."""

import json
import os
from typing import NamedTuple

from ..errors import InvalidArgument, ReadError
from .context import shown, whole_number
from .decoding import Text

NAME = "manifest.json"


class Listing(NamedTuple):
    id: str
    stars: int | None

    def covers(self, file_name: str) -> bool:
        name = file_name.removesuffix(".gz")
        return name == f"{self.id}.csv" or (self.id == "daily" and name.startswith("daily_") and name.endswith(".csv"))


def lists_books(document: dict[str, object]) -> bool:
    return "categories" in document and not {"puzzles", "levels", "data"} & set(document)


def is_manifest(path: str) -> bool:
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


def stars_for(listings: list[Listing], path: str) -> int | None:
    return next((listing.stars for listing in listings if listing.covers(os.path.basename(path))), None)


def stars_beside(path: str) -> int | None:
    """The book's star count according to a manifest in its folder."""
    manifest = os.path.join(os.path.dirname(path), NAME)
    return stars_for(read_manifest(manifest), path) if os.path.isfile(manifest) else None
