"""Writes techniques.md and the drawings in pictures/ again: python docs/draw_pictures.py"""

import json
import re
import subprocess
import sys
from pathlib import Path

import starcert
from starcert_puzzles.drawing import svg
from starcert_service.api.options import GradeOptions
from starcert_service.grade.walk import table
from starcert_service.render.audit_text import hint_scenes

DOCS = Path(__file__).parent
HEADING = """# Techniques

<!-- Written by draw_pictures.py. -->

A *unit* is a row, a column or a region of any board. It *needs* its stars less those that it has. Two open cells
*see* each other if they touch, or share a line that needs one star. Containment is always of open cells.

Each picture is a position, in a puzzle made by this project's generators, where that technique is the simplest
step. Rings are the marks that it makes, and hatching is what it rests on. In Takuzu a sun is 0 and a moon is 1.
"""
GENERAL = """\
## Any rules

These serve [models](own-rules.md), and every family without techniques of its own. Their tiers are not calibrated.

| Technique | Tier | Weight | Does |
| --- | --- | --- | --- |
| **the rules** | Beginner | 1 | The rules and the marks settle a variable, without any clue. |
| **one clue** | Beginner | 2 | One clue rules values out, with the rules' help. The clues take turns, in passes. |
| **clues together** | Medium | 10 | Several clues settle something through helpers that they share. |
| **direct what-if** | Medium | 15 | Supposing one value has direct consequences that can't all be. |
| **short what-if** | Hard | 30 | The same, within five rounds of consequences. |
| **long what-if** | Expert | 60 | The same, however far away the contradiction is. |
"""
# A technique is described by the first pattern that matches its name.
IDEAS = {
    "star's shadow": "A star's neighbours are dots, and so is the rest of every unit that is full.",
    "last cells": "A unit with just as many open cells as it needs has stars in them.",
    "domino": "A unit needs one star from two cells side by side, so a cell that sees both is a dot.",
    "touched line": "A line needs one star, so a cell that touches all its open cells is a dot.",
    "sees (two|three|many)": "A unit needs one star, so a cell that sees all its open cells is a dot.",
    "placement stars": "With more than one star: a cell that every way to fill a unit uses is a star.",
    "placement dots": "With more than one star: a cell that every way to fill a unit leaves out, or touches, is a dot.",
    "placements within": "Placements that also heed the needs of lines and of one board's regions.",
    "placements across": "Placements that heed the needs of every board's regions.",
    ".* rows and columns": "Some rows lie within columns that need as many stars. The rest of those are dots.",
    ".* lines across boards": "Lines against regions from different boards that share no open cell.",
    ".* lines apart": "Lines against regions, where the lines need not be adjacent.",
    "(one|two|three|four or five|many) lines?$": "Regions lie within adjacent lines, or cover them, and both sides "
    "need equally many stars. Cells that only one side has are dots.",
    "region in region|pair in pair": "Regions lie within another board's, with equal needs. The rest is dots.",
    "tile's last cell": "Two adjacent lines fit in just as many 2x2 blocks as they need stars, so each such *tile* "
    "holds one. A tile with one open cell has its star there.",
    "tile domino|sees a tile": "A cell that sees all of a tile is a dot.",
    "tile in region|tiles fill a unit": "Tiles that share no cell supply a unit's whole need. The rest of it is dots.",
    ".* tiles fill lines": "Tiles supply the whole need of two other adjacent lines.",
    "shares": "What fits inside and outside some lines fixes a region's share of them, so both parts act as regions.",
    "partial overlap": "Two overlapping regions with equal needs have equally many stars outside the overlap. If those "
    "parts see each other, both are dots.",
    "half lookahead": "A star, by its own shadow alone, would leave some unit no room.",
    "both or neither": "Regions match some lines but for one cell on each side, so those two are alike. If two stars "
    "there would at once leave a unit no room, both are dots.",
    "region pair": "Placements of two neighbouring regions' stars together.",
    "region algebra": "A unit lies within two regions, so the rest of them holds their needs less its own.",
    "lookahead": "A star, followed through shadows and last cells, leads to a contradiction.",
    "deep lookahead": "Lookahead that also follows placements.",
    "mirror marks": "A unique solution has its puzzle's symmetry, so each mark has its image.",
    "sees its image": "In a symmetric solution, a cell that can't be a star along with its own image is a dot.",
    "diagonal parity": "Under a diagonal mirror, stars off the diagonal pair up, which fixes its own parity.",
    "follow a sign": "A sign carries a value to its other side.",
    "pair": "Two alike have the other value at both ends.",
    "sandwich": "Between two alike is the other value.",
    "full line": "A line with all of one value fills with the other.",
    "count with signs": "Two cells with an x between them hold one of each, which may complete a line's count.",
    "line completions": "A cell on which every way to complete its line agrees.",
    "avoid a copy": "With distinct lines: a value that would make a line a copy of a finished one is wrong.",
    "assume a cell": "A value leads by the easy steps to a broken rule.",
}


def write_techniques() -> None:
    """Writes techniques.md, and a picture of each technique at work."""
    positions = json.loads((DOCS.parent / "tests" / "data" / "positions.json").read_text())
    page = [HEADING]
    (DOCS / "pictures" / "techniques").mkdir(parents=True, exist_ok=True)
    for family in ("star_battle", "takuzu"):
        page.append(f"## {family.replace('_', ' ').title()}\n\n| Technique | Idea | Example |\n| --- | --- | --- |")
        for technique in table(family, GradeOptions()):
            position = positions[technique.name]
            (puzzle,) = starcert.parse(json.dumps(position["puzzle"]))
            marks = position["marks"]
            hint = starcert.hint(puzzle, marks)
            assert hint.step
            path = f"pictures/techniques/{re.sub('[^a-z]+', '-', technique.name)}.svg"
            (DOCS / path).write_text(svg.draw([hint_scenes(hint, marks)], hint.step.reason) + "\n")
            title = f"**{technique.name}**<br>{technique.tier}, {technique.weight}"
            idea = next(text for pattern, text in IDEAS.items() if re.match(pattern, technique.name))
            page.append(f"| {title} | {idea} | ![]({path})<br>{hint.step.reason} |")
        page.append("")
    (DOCS / "techniques.md").write_text("\n".join([*page, GENERAL]))


def draw_audit(puzzle_name: str, picture: str) -> None:
    """Draws the audit of one of the demo's broken puzzles. The command ends with status 1 for those."""
    book = DOCS.parent / "examples" / "demo.csv"
    audit = ["audit", str(book), "--name", puzzle_name, "--out", str(DOCS / "pictures" / picture)]
    ran = subprocess.run([sys.executable, "-m", "starcert", *audit], stdout=subprocess.DEVNULL, check=False)
    if ran.returncode != 1:  # the status for a puzzle that is not unique
        sys.exit(f"the audit ended with status {ran.returncode}")


def main() -> None:
    write_techniques()
    draw_audit("impossible", "conflict.svg")
    draw_audit("ambiguous", "ambiguous.svg")


if __name__ == "__main__":
    main()
