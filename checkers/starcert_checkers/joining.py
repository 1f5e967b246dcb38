"""Joins the files in verifier_parts into a verifier of one file. Run as a program, it prints the whole one."""

import ast
import re
from collections.abc import Collection
from pathlib import Path

PARTS = Path(__file__).parent / "verifier_parts"
FIRST = ["refusal", "rules", "registry", "grids", "values", "lowering", "shapes", "board"]
LAST = ["proof", "certificate", "book", "command"]
FAMILIES = sorted({path.stem for path in PARTS.glob("*.py")} - {"__init__", *FIRST, *LAST})

HEAD = '''"""Checks a starcert certificate, of a puzzle or of a book, with nothing but Python's standard library.

The puzzle's rules become constraints on variables. For `unique`, "not the stated solution" joins them.
Each step of the proof adds a constraint that follows from those before it, and the last is a
contradiction. So no solution exists but the one stated. A signature, if any, is ignored here.

Variables are numbered from 1. The literal v says that variable v is true, and -v that it is false.
"""

# Joined from the files in verifier_parts/ by `make verifier`. Change those, not this.
'''


def _taken_apart(source: str) -> tuple[str, list[str], str]:
    """A part's heading, its imports from the standard library, and its code."""
    module = ast.parse(source)
    imports = [node for node in module.body if isinstance(node, ast.Import | ast.ImportFrom)]
    outside = [ast.unparse(node) for node in imports if not getattr(node, "level", 0)]
    code = source.splitlines()[imports[-1].end_lineno :]
    return ast.get_docstring(module) or "", outside, "\n".join(code)


def joined(families: Collection[str] | None = None) -> str:
    """With just the parts that these families need, or with all."""
    sources = {name: (PARTS / f"{name}.py").read_text("utf-8") for name in (*FIRST, *FAMILIES, *LAST)}
    needed = list(sources) if families is None else [*LAST]
    needed += [name for name in FAMILIES if any(f'@family("{it}")' in sources[name] for it in families or ())]
    for name in needed:  # it grows as it is walked
        needed += set(re.findall(r"^from \.(\w+) import", sources[name], re.MULTILINE)).difference(needed)
    parts = [_taken_apart(source) for name, source in sources.items() if name in needed]
    imports = sorted({line for _, lines, _ in parts for line in lines})
    sections = [f"\n\n# {heading}\n{code}\n" for heading, _, code in parts]
    return HEAD + "\n" + "\n".join(imports) + "".join(sections)


if __name__ == "__main__":
    print(joined(), end="")
