"""Makes edits to a text as it was saved, with its own line ends, encoding and compression."""

import gzip
import io
import re
from bisect import bisect_left
from collections.abc import Iterable

from ..formats.decoding import unzipped
from .places import Edit


def edited(original: bytes, encoding: str, edits: Iterable[Edit]) -> bytes:
    """The edits' places are those in the `Text` of the file, which also knows its `encoding`."""
    encoding = encoding or "utf-8"
    saved = unzipped(io.BytesIO(original)).read().decode(encoding)
    mark = saved[:1] if saved.startswith("\ufeff") else ""
    saved = saved.removeprefix(mark)
    ends = re.search("\r\n|\r|\n", saved)
    doubled = [end.start() - count for count, end in enumerate(re.finditer("\r\n", saved))]
    parts, done = [mark], 0
    for start, end, text in sorted(edits):
        start, end = (at + bisect_left(doubled, at) for at in (start, end))
        own_ends = iter(re.findall("\r\n|\r|\n", saved[start:end]))
        parts += [saved[done:start], re.sub("\n", lambda _: next(own_ends, ends[0] if ends else "\n"), text)]  # noqa: B023
        done = max(done, end)
    data = "".join([*parts, saved[done:]]).encode(encoding, "replace")
    return gzip.compress(data, mtime=0) if original.startswith(b"\x1f\x8b") else data
