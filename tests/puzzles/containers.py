"""A record of each family, written into each container with any further keys."""

import csv
import io
import json
import zipfile
from xml.sax.saxutils import escape

from support import ROOT

GAMES = [json.loads(line) for line in (ROOT / "examples" / "games.jsonl").read_text().splitlines()]
RECORDS = [
    {"family": "star_battle", "boards": ["AAABAABBCCDDCCDD"], "stars": 1},
    {"family": "takuzu", "width": 4, "height": 4, "givens": "???? ???? 0??? ??0?", "signs": ["C1=D1", "D1xD2"]},
    {"family": "model", "variables": {"Ann": [1, 2]}, "clues": {"won": [{"any": ["Ann=1"]}]}},
    *({key: value for key, value in game.items() if key != "name"} for game in GAMES),
]


def as_field(value):
    return value if isinstance(value, str) else json.dumps(value)


def as_csv(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def as_workbook(*sheets):
    """An OpenDocument workbook with these sheets of rows."""

    def cell(value):
        kind = f'"float" office:value="{value}"' if isinstance(value, int) else '"string"'
        text = f"<table:table-cell office:value-type={kind}><text:p>{escape(str(value))}</text:p></table:table-cell>"
        return "<table:table-cell/>" if value == "" else text

    tables = "".join(
        f'<table:table table:name="sheet {number}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for number, rows in enumerate(sheets, 1)
    )
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>")
    return out.getvalue()


def rows_of(record):
    return [list(record), list(map(as_field, record.values()))]


CONTAINERS = {
    "JSON": lambda record, more: json.dumps(record | more),
    "JSON, beside the list": lambda record, more: json.dumps({"levels": [record], **more}, indent=1),
    "JSON, beside a wrapper": lambda record, more: json.dumps({"puzzle": record, **more}),
    "a script": lambda record, more: f"export const LEVELS = [{json.dumps(record | more)}];",
    "a table": lambda record, more: "Spring,,\n" + as_csv(rows_of(record | more)),
    "a table of records": lambda record, more: "sep=;\n" + as_csv(rows_of({"id": "a", "record": record} | more), ";"),
    "a workbook": lambda record, more: as_workbook(rows_of(record | more)),
    "notes": lambda record, more: "".join(f"{key}: {as_field(value)}\n" for key, value in (record | more).items()),
}
