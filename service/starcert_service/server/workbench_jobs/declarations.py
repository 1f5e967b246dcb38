"""What the families declare, as the page's module `families.js`."""

import json
from typing import Any

from starcert_puzzles.formats.family import all_formats

from ...families import FAMILIES
from ...families.family import Family


def module() -> bytes:
    """It exports `FAMILIES`, by name."""
    declared = {name: _declared(family) for name, family in FAMILIES.items()}
    return f"export const FAMILIES = {json.dumps(declared)};\n".encode()


def _declared(family: Family) -> dict[str, Any]:
    editing, generator = family.editing, family.generator
    return {
        "title": editing.title,
        "start": editing.start,
        "tools": [
            {"name": it.name, "kind": it.kind, "key": it.key, "help": it.help, **it.options} for it in editing.tools
        ],
        "settings": [{"name": it.name, "kind": it.kind, "key": it.key, **it.options} for it in editing.settings],
        "isPainted": editing.is_painted,
        "keys": editing.keys,
        "sides": list(editing.sides),
        "isSquare": editing.is_square,
        "keptOnResize": editing.kept_on_resize,
        "readsPictures": all_formats().families[family.puzzle.family].pictures is not None,
        "generator": generator
        and {
            "sizes": list(generator.sizes),
            "usualSize": generator.usual_size,
            "counts": editing.counted,
            "heeds": ["family", *editing.generated_keys],
            "options": editing.to_generate,
        },
    }
