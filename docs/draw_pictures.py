"""Writes techniques.md and the drawings in pictures/ again: python docs/draw_pictures.py"""

import json
import re
import subprocess
import sys
import tomllib
from itertools import groupby
from pathlib import Path

import starcert
from starcert_puzzles.drawing import svg
from starcert_service.api.options import GradeOptions
from starcert_service.grade.walk import table
from starcert_service.render.audit_text import hint_scenes

DOCS = Path(__file__).parent
HEADING = """# Techniques

<!-- Written by draw_pictures.py. -->

These are the deductions that the [grader](grading.md) knows, easiest first. Each has its tier and its weight.

- A *line* is a row or a column. A *unit* is a line, or a region of any board.
- A *dot* is a cell that is known to hold no star. A cell that is neither a star nor a dot is *open*.
- A unit *needs* the stars that it still lacks. It *lies within* other units if all its open cells do.
- Two open cells *see* each other if they touch, or share a line that needs one star.
- A star's *shadow* is its neighbours, and the rest of every unit that it fills.
- If the open cells of two adjacent lines fit in just as many 2x2 blocks as the lines need stars, each block holds one
  star. Such a block is a *tile*.

Each picture is a position, in a puzzle made by this project's generators, where that technique is the simplest
step. Rings are the marks that it makes, and hatching is what it rests on. In Takuzu a sun is 0 and a moon is 1.
"""
GENERAL = """\
## Any rules

These serve [models](own-rules.md), and every family without techniques of its own. Their tiers are not calibrated.

| Technique | Tier | Weight | Idea |
| --- | --- | --- | --- |
| **the rules** | Beginner | 1 | The rules and the marks settle a variable, without any clue. |
| **one clue** | Beginner | 2 | One clue rules values out, with the rules' help. The clues take turns, in passes. |
| **clues together** | Medium | 10 | Several clues settle something through helpers that they share. |
| **direct what-if** | Medium | 15 | Supposing one value has direct consequences that can't all be. |
| **short what-if** | Hard | 30 | Supposing one value leads to a contradiction within five rounds of consequences. |
| **long what-if** | Expert | 60 | Supposing one value leads to a contradiction, however far away that is. |
| **what-if within a what-if** | Grandmaster | 150 | What-ifs under a supposition lead to a contradiction. |
"""
WITHOUT_PICTURES = {
    "sudoku": """\
These have the names that players use. A turbot fish may also be a skyscraper or a kite. A short chain has at most
seven links, and a forcing net is [a long what-if](#any-rules). A hint that removes candidates draws them.""",
    "packing": """\
A cell may have only one way to be covered, or a piece only one place. Or all ways but one to cover a cell fail: at
once, by leaving a hole, or within three forced pieces. Where none of that helps, placements that fail are ruled
out: those over one cell that leave holes together, and others one by one.""",
    "shikaku": """\
A clue may have room for only one rectangle, or all that it has room for may agree on some sides. The same goes for the
rectangles that can cover a cell. A *trial* supposes a border or none, and follows those steps to a contradiction.""",
    "kakuro": """\
A *combination* is a set of different digits that makes what a sum still needs. A digit may be in none of them, or in
all with only one cell to go to. A candidate has *no fit*, or in a run of two *no partner*, if those of the other cells
can't make up the rest. A *trial* supposes a digit, and follows those steps to a contradiction. Hints draw
candidates.""",
    "nurikabe": """\
A cell is *out of reach* if no island can get there without growing too large or touching another. A *glance* supposes
a cell, and sees at once that an island has too little room or that the sea is cut. A *trial* takes easy steps too.""",
    "zip": """\
A *full cell* has all its steps, and a *corner* has only as many ways as it needs. Joining two pieces of the path may
close a loop, put the numbers out of order, or end it too soon. A *dead end* supposes a step, or its absence, and meets
a contradiction after one round of those, or leaves a number or a cell out of reach. A *short detour* takes up to three
rounds. Where none of that helps, *trial and error* gives the solution's next step. These tiers are not calibrated.""",
}
IDEAS = tomllib.loads((DOCS / "technique_ideas.toml").read_text())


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
            page.append(f"| {title} | {IDEAS[technique.name]} | ![]({path})<br>{hint.step.reason} |")
        page.append("")
    for family, introduction in WITHOUT_PICTURES.items():
        page.append(
            f"## {family.title()}\n\n{introduction}\n\n| Tier | Techniques, with their weights |\n| --- | --- |"
        )
        for tier, rows in groupby(table(family, GradeOptions()), lambda row: row.tier):
            page.append(f"| {tier} | {', '.join(f'**{row.name}** {row.weight}' for row in rows)} |")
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
