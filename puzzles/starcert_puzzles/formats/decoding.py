"""From bytes as people save them (gzip, UTF-8, UTF-16 or Windows-1252, with any line ends) to text."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from ..errors import ReadError
from ..limits import MAX_DOCUMENT, MAX_LINE

_BLOCK = 1 << 16
_NOT_TEXT = re.compile(rb"(?P<PDF>%PDF)|(?P<picture>\x89PNG|\xff\xd8\xff|GIF8[79]a|.{8}(?:WEBP|heic|avif))", re.DOTALL)
_FENCE = re.compile(r"(?m)^```\w*[ \t]*$")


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


def unzipped(raw: IO[bytes], start: bytes = b"") -> IO[bytes]:
    """The stream from its beginning, through gzip if need be. `start` is what has been read of it already."""
    start += raw.read(max(0, 2 - len(start)))
    whole: Any = io.BufferedReader(_Rewound(start, raw), _BLOCK)
    if start.startswith(b"\x1f\x8b"):
        import gzip

        whole = gzip.open(whole)  # noqa: SIM115
    return whole  # type: ignore[no-any-return]


def encoding_of(data: bytes) -> str:
    """Among those that the manual names. Raises ReadError if it is none of them."""
    from charset_normalizer import from_bytes

    is_wide = b"\0" in data.rstrip(b"\0\x1a")
    encodings = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if is_wide else ["utf_8", "cp1252"]
    sample = data[: len(data) // 4 * 4] if is_wide else data
    # Grids are no language, so what the library calls mess is allowed wherever the bytes are valid.
    matches = from_bytes(sample, cp_isolation=encodings, threshold=0.3 if is_wide else 100, preemptive_behaviour=False)
    valid = [name for match in matches for name in match.could_be_from_charset]
    if not valid:
        raise ReadError("this is not a text file")
    if is_wide and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and valid[0] == "utf_16":
        return "utf_16_le" if data.startswith(codecs.BOM_UTF16_LE) else "utf_16_be"  # so that the mark can be kept
    return valid[0] if is_wide else min(valid, key=encodings.index)


class Text:
    """A stream of text whose beginning can be looked at before it is read."""

    first_line = 1  # the number of the line that `blocks` begins with

    def __init__(self, raw: IO[bytes], start: bytes = b"") -> None:
        self.encoding = ""  # unknown as long as all is ASCII
        blocks = self._decoded(unzipped(raw, start))
        # A byte order mark and a chat's fence become spaces, so that every other character keeps its place.
        self.head = next(blocks, "")
        self.has_mark = self.head.startswith("\ufeff")
        self.head = self.head.removeprefix("\ufeff")
        if self.head.lstrip().startswith("```"):
            self.head = _FENCE.sub(lambda fence: " " * len(fence[0]), self.head)
        self.blocks: Iterator[str] = chain([self.head], blocks)

    def _decoded(self, raw: IO[bytes]) -> Iterator[str]:
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder("ascii")(), translate=True)
        line = 1
        while data := raw.read(_BLOCK):
            if line == 1 and (mark := _NOT_TEXT.match(data)):
                raise ReadError(f"this is a {mark.lastgroup} that starcert does not read; save it as PNG")
            if not self.encoding and (not data.isascii() or b"\0" in data.rstrip(b"\0")):
                data += raw.readline(_BLOCK)  # so that it doesn't end within a character
                self.encoding = encoding_of(data)
                pending = decoder.getstate()
                decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(self.encoding)(), translate=True)
                decoder.setstate(pending)
            try:
                text = decoder.decode(data)
            except UnicodeDecodeError as error:
                line += data.count(b"\n", 0, error.start)
                raise ReadError(f"line {line} is damaged, or in another encoding than the lines before it") from None
            line += text.count("\n")
            yield text
        yield decoder.decode(b"", final=True)

    def pages(self, longest: int = MAX_LINE) -> Iterator[list[str]]:
        """Whole lines without their ends, many at a time."""
        unfinished: list[str] = []
        for block in self.blocks:
            *lines, last = block.split("\n")
            if lines:
                lines[0] = "".join(unfinished) + lines[0]
                unfinished = []
                yield lines
            unfinished.append(last)
            if len(unfinished) > 8 and sum(map(len, unfinished)) > longest:
                raise ReadError(f"a line is longer than the limit of {longest:,} characters")
        if any(unfinished):
            yield ["".join(unfinished)]

    def lines(self, longest: int = MAX_LINE) -> Iterator[str]:
        """Every line, without its end."""
        return chain.from_iterable(self.pages(longest))

    def whole(self) -> str:
        """All of it, for a format that can't be streamed."""
        blocks, size = [], 0
        for block in self.blocks:
            blocks.append(block)
            size += len(block)
            if size > MAX_DOCUMENT:
                limit = f"the limit of {MAX_DOCUMENT // 2**20} MiB"
                raise ReadError(f"it is larger than {limit} for its format; a file with a puzzle on each line has none")
        return "".join(blocks)

    def sections(self, signature: str) -> Iterator[tuple[int, str]]:
        """Small files joined into one: each with its first line's number."""
        line = 1
        for section in re.split(f"(?={signature})", self.whole()):
            if section.strip():
                yield line, section
            line += section.count("\n")


class Excerpt(Text):
    """Text from some line of a file on. Its `head` is still that of the file."""

    def __init__(self, head: str, first_line: int, blocks: Iterable[str]) -> None:
        self.head = head
        self.first_line = first_line
        self.blocks = iter(blocks)
