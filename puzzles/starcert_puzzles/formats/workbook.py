"""Workbooks of Excel and LibreOffice. Each sheet is turned into the text that saving it as CSV would give."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence

from ..errors import ReadError
from ..limits import MAX_DOCUMENT

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MOST_CELLS = 20_000_000  # from A1 to a sheet's last cell, all of which the library holds
_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)([0-9]+)"[^>]*(?<!/)>')
_DAMAGED = "this is no workbook that starcert can open; save it as .xlsx, .ods or CSV"


def sheets(data: bytes) -> Iterator[tuple[str, str]]:
    """The name and the text of each sheet that is not empty."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        if data.startswith(SIGNATURES[0]):
            _require_modest_size(zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            out = io.StringIO()
            csv.writer(out, lineterminator="\n").writerows(map(_as_saved, rows))
            if out.getvalue().strip('",\n'):
                yield name, out.getvalue()
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise ReadError(_DAMAGED) from None


def _as_saved(row: Sequence[object]) -> list[str]:
    """A line break in a cell becomes a space, so that a line's number is its row's."""
    cells = [int(cell) if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e15 else cell for cell in row]
    return [str(cell).replace("\n", " ").replace("\r", "") for cell in cells]


def _require_modest_size(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > 4 * MAX_DOCUMENT:
        raise ReadError(f"this workbook holds more than the limit of {4 * MAX_DOCUMENT // 2**20} MiB; save it as CSV")
    for name in archive.namelist():
        if "worksheets/" in name and (cells := _CELL.findall(archive.read(name))):
            letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
            columns = sum((letter - ord("@")) * 26**at for at, letter in enumerate(reversed(letters[:4])))
            if columns * max(int(row[:9]) for _, row in cells) > _MOST_CELLS:
                raise ReadError(f"a sheet spans more than the limit of {_MOST_CELLS:,} cells; save it as CSV")
