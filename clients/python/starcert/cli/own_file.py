"""Whether a command's output is to be the user's own file with some values changed."""

import os
from argparse import Namespace

from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.manifest import listing_beside
from starcert_puzzles.formats.reading import open_book
from starcert_puzzles.mending.own_file import OwnFile

from . import inputs


def own_file(args: Namespace, out: str) -> OwnFile | None:
    """The one input, if the output's name ends like it. Raises ConvertError if it can't be written into."""
    name = args.files[0]
    if len(args.files) > 1 or not os.path.isfile(name) or _ending(name) != _ending(out):
        return None
    settings = ReadSettings(**inputs.settings(args))
    with open_book(name) as file:
        return OwnFile(file.read(), name, settings, listing_beside(name))


def _ending(path: str) -> tuple[str, bool]:
    return os.path.splitext(path.lower().removesuffix(".gz"))[1], path.endswith(".gz")
