"""Prints the one-file verifier, from the files in starcert_checkers/verifier_parts. `make verifier` runs it."""

import ast
from pathlib import Path

PARTS = Path(__file__).parent / "starcert_checkers" / "verifier_parts"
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


def joined() -> str:
    """The whole file. Its imports are left for ruff to merge."""
    parts = [_taken_apart((PARTS / f"{name}.py").read_text()) for name in (*FIRST, *FAMILIES, *LAST)]
    imports = [line for _, lines, _ in parts for line in lines]
    sections = [f"\n\n# {heading}\n{code}\n" for heading, _, code in parts]
    return HEAD + "\n" + "\n".join(imports) + "".join(sections)


if __name__ == "__main__":
    print(joined(), end="")
