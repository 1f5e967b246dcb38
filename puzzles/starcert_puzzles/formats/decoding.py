"""From bytes as people save them (gzip, byte order marks, UTF-16, Windows code pages) to text."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any

from ..errors import ReadError
from ..limits import MAX_DOCUMENT, MAX_LINE

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_PICTURE = "a kind of picture that starcert does not read; save it as PNG"
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or an Excel workbook; save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook; save the sheet as CSV",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF87a": _OTHER_PICTURE,
    b"GIF89a": _OTHER_PICTURE,
}


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 are read as Windows-1252."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("starcert.windows", _as_windows)


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe can't seek."""

    def __init__(self, start: bytes, rest: IO[bytes]) -> None:
        self._start, self._rest = start, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._start[: len(buffer)] or self._rest.read(len(buffer))
        self._start = self._start[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


class Text:
    """A stream of text whose beginning can be looked at before it is read."""

    def __init__(self, raw: IO[bytes], start: bytes = b"") -> None:
        """`start` is what has been read from the stream already."""
        start += raw.read(512 - len(start))
        if start.startswith(b"\x1f\x8b"):
            import gzip

            raw = gzip.open(io.BufferedReader(_Rewound(start, raw)))  # type: ignore[assignment]  # noqa: SIM115
            start = raw.read(512)
        encoding = _encoding(start)
        errors = "starcert.windows" if encoding == "utf-8-sig" else "replace"
        self._rest = io.TextIOWrapper(io.BufferedReader(_Rewound(start, raw), 1 << 16), encoding, errors)
        self.head = self._rest.read(1 << 16).lstrip("\ufeff")
        if self.head.lstrip().startswith("```"):  # copied from a chat, with its fence
            self.head = re.sub(r"(?m)^```\w*[ \t]*$", "", self.head)

    def pages(self) -> Iterator[list[str]]:
        """Whole lines without their ends, many at a time."""
        text = self.head
        while text := text + self._rest_of_line():
            yield text.removesuffix("\n").split("\n")
            text = self._rest.read(1 << 16)

    def _rest_of_line(self) -> str:
        rest = self._rest.readline(MAX_LINE)
        if len(rest) == MAX_LINE:
            raise ReadError(f"a line is longer than the limit of {MAX_LINE:,} characters")
        return rest

    def lines(self) -> Iterator[str]:
        """Every line, without its end."""
        return chain.from_iterable(self.pages())

    def sections(self, signature: str) -> Iterator[tuple[int, str]]:
        """Small files joined into one: each with its first line's number."""
        line = 1
        for section in re.split(f"(?={signature})", self.head + self.more()):
            if section.strip():
                yield line, section
            line += section.count("\n")

    def more(self, size: int = -1) -> str:
        """What follows `head`: so many characters, or all."""
        if size >= 0:
            return self._rest.read(size)
        rest = self._rest.read(MAX_DOCUMENT)
        if len(rest) == MAX_DOCUMENT:
            raise ReadError(f"it is larger than the limit of {MAX_DOCUMENT // 2**20} MiB for its format")
        return rest


def _encoding(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    for mark, what in _NOT_TEXT.items():
        if start.startswith(mark):
            raise ReadError(f"this is {what}")
    if start[8:12] in (b"WEBP", b"heic", b"avif") and b"\0" in start:
        raise ReadError(f"this is {_OTHER_PICTURE}")
    if b"\0" not in start.rstrip(b"\0\x1a") or not start:
        return "utf-8-sig"
    # In UTF-16 without a mark, every other byte of Latin text is zero, and next to none of the rest.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    quarter = len(start) // 4
    if max(even, odd) > quarter and 4 * min(even, odd) < quarter:
        return "utf-16-be" if even > odd else "utf-16-le"
    raise ReadError("this is not a text file")
