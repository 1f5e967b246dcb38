"""One small puzzle in every format, for the tests of the readers and as seeds for the fuzzer."""

import base64
import json
import zlib

from support import AMBIGUOUS, BOOK, DATA, IMPOSSIBLE, MENDED, SOUND, SQUARES, TANGO

import starcert
from starcert import StarBattle, Takuzu

CLEAN = BOOK.read_text()
FIVE = StarBattle("AABBB AABBC DDBCC DEECC DDEEE")
FIVE_ROWS = ["AABBB", "AABBC", "DDBCC", "DEECC", "DDEEE"]
FIVE_NUMBERS = [[ord(label) - 64 for label in row] for row in FIVE_ROWS]
TASK = ",".join(str(number) for row in FIVE_NUMBERS for number in row)
SBN, URL = "551W4LgH79P", "https://puzz.link/p?starbattle/5/5/1/8ll41qcb"
FLAT, ANSWER = FIVE.boards[0], starcert.check(FIVE).solutions[0]
BITS, COLUMNS = ANSWER.replace("x", "1").replace(".", "0"), [ANSWER.index("x", at) - at for at in range(0, 25, 5)]
SMALL_TANGO = Takuzu("0... ..1. .... ....", ["A1=B1", "C3xC4"])


def drawn(labels, between=" "):
    return "\n".join(between.join(labels[number - 1] for number in row) for row in FIVE_NUMBERS)


def penpa_link(rows, **layers):
    """A Penpa+ link that draws the borders between these labels. `layers` adds other marks."""
    side = len(rows)
    stride = side + 4
    centres = [(row + 2) * stride + column + 2 for row in range(side) for column in range(side)]
    borders = {}
    for cell, centre in enumerate(centres):
        row, column = divmod(cell, side)
        corner = centre + stride * stride
        if column + 1 < side and rows[row][column] != rows[row][column + 1]:
            borders[f"{corner - stride},{corner}"] = 2
        if row + 1 < side and rows[row][column] != rows[row + 1][column]:
            borders[f"{corner - 1},{corner}"] = 2
    steps = [after - before for before, after in zip([0, *centres], centres)]
    lines = [f"square,{side},{side},38", "[0,0,0,0]", "", json.dumps({"zE": borders, **layers}), "", json.dumps(steps)]
    data = zlib.compress("\n".join(lines).encode(), wbits=-zlib.MAX_WBITS)
    return f"https://example.org/penpa-edit/#m=edit&p={base64.b64encode(data).decode()}"


FAULTS = DATA / "faults"
FIVES = {
    "Penpa+": penpa_link(FIVE_ROWS, zY={"0": [2, "star", 2]}),
    "SBN": SBN,
    "SBN with marks and history": SBN.replace("W", "e") + "0L1OLG00~h:1302:1",
    "the other SBN": f"5x1.{FLAT.lower()}.s1d2 # a remark",
    "puzz.link": URL,
    "pzv.jp": URL.replace("https://puzz.link/p?", "http://pzv.jp/p.html?"),
    "a table of URLs": f"url\tauthor\n{URL}\tus",
    "the player's file": "pzprv3/starbattle/5/5/1/5/" + drawn("01234").replace("\n", " /") + "/" + ". . # . +/" * 5,
    "a table with a loud heading": f"URL\tAUTHOR\n{URL}\tus",
    "a task": TASK,
    "a page with a task": f"<html>\n<script>var task = '{TASK}'; var loadedId = 0;</script>\n</html>",
    "KrazyDad's line": f'# sample\n5,5,1,"{FLAT}","{BITS}" # ts_1 lwork=60',
    "KrazyDad's play page": {"puzzle_data": {"puzz": FLAT, "solved": BITS, "width": 5, "height": 5, "stars": 1}},
    "KrazyDad's solution page": {"puzz_data": {"layout": FLAT, "answer": BITS, "gw": 5, "gh": 5, "stars": 1}},
    "an older book": [{"id": 1, "N": 5, "board1": FLAT, "solution": ANSWER}],
    "bare rows": FIVE_NUMBERS,
    "bare strings": FIVE_ROWS,
    "a list of grids": [FIVE_NUMBERS],
    "Queens": {"size": 5, "colorRegions": [list(row) for row in FIVE_ROWS], "solutionsCount": 3},
    "Queens by columns": {"grid_size": [5, 5], "board": FIVE_NUMBERS, "solved": True, "answer": COLUMNS},
    "Queens by pairs": {"regions": FIVE_ROWS, "solution": list(enumerate(COLUMNS))},
    "LinkedIn": {
        "queensGamePuzzle": {
            "gridSize": 5,
            "colorGrid": [{"colors": row} for row in FIVE_NUMBERS],
            "solution": [{"row": r, "col": c} for r, c in enumerate(COLUMNS)],
        }
    },
    "TypeScript": "type L = { colorRegions: string[][] };\n"
    + "const level = {\n  size: 5,\n  colorRegions: [ // top first\n"
    + "".join(f"    {list(row)},\n" for row in FIVE_ROWS)
    + "  ],\n  regionColors: { A: wisteria },\n};",
    "janko": {"data": {"1_5x5": {"problem": "5 5 1\n" + drawn("12345"), "solution": ""}}},
    "a URL in JSON": {"url": URL, "solution": ANSWER},
    "text": drawn("ABCDE", ""),
    "text with two header lines": "5\n1\n" + drawn("ABCDE", ""),
    "text with a title and a source": f"Level eighty\n{drawn('ABCDE', '')}\nsource: https://puzz.link/p?starbattle/1/1/1/",
    "digits": drawn("12345", ""),
    "commas": drawn(["10", "20", "3", "4", "5"], ", "),
    "colours under a header": "5\n" + drawn(["lavender", "red", "turquoise", "tan", "sky"]),
    "punctuation": drawn(".,*?+"),
    "emoji": drawn(["🟥", "🟦", "⬜\ufe0f", "🟩", "⬛\ufe0f"], ""),
}


SEEDS = [
    CLEAN,
    TANGO.read_text(),
    starcert.convert([SOUND, SMALL_TANGO, AMBIGUOUS, IMPOSSIBLE, MENDED, SQUARES], "json"),
    "6x6u:Aezf",
]
SEEDS += [it if isinstance(it, str) else json.dumps(it) for it in FIVES.values()]
SEEDS += [path.read_text() for path in sorted(FAULTS.iterdir()) if path.suffix not in (".tsv", ".toml", ".png")]
