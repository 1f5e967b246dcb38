"""What is wrong with one row, judged without looking at any other."""

from starcert_puzzles.bits import members_of
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import counted, in_words

from ..api.options import TIERS
from ..api.results import INVALID, MULTIPLE, NONE, UNIQUE, UNKNOWN, Result
from ..families import FAMILIES
from ..grade.report import UNSOLVED, Grade
from .findings import BookRow

Problem = tuple[str, str]  # a finding's code and message; its severity depends on the options


def own_findings(row: BookRow) -> list[Problem]:
    """The row's problems, in the order in which they are reported."""
    puzzle = row.puzzle
    result = row.result
    verdict = result.verdict
    if verdict is INVALID or not isinstance(puzzle, Puzzle):
        error = result.error or ""
        return [("invalid", error.removeprefix(f"{puzzle.source}: "))]  # the reports give the place themselves

    found: list[Problem] = []
    if verdict is not UNIQUE:
        found.append(_why_not_unique(puzzle, result))
    if puzzle.answer:
        if verdict is UNIQUE and puzzle.answer != result.solution:
            found.append(_answer_differs(puzzle, puzzle.to_bits(puzzle.answer), result.solution_bits[0]))
        elif verdict in (MULTIPLE, UNKNOWN):
            found += _answer_breaks_rules(puzzle, puzzle.answer)
    found += puzzle.cautions()
    # If the search or the proof was cut short, the notes are about that, and not about a rule.
    if result.notes and verdict is not UNKNOWN and row.certified is not False:
        found += [("optional-rule", note) for note in result.notes]
    if result.needed and verdict is UNIQUE and not all(result.needed):
        found += _redundant_parts(puzzle, result.needed)
    if row.grade:
        found += _grade_problems(puzzle, row.grade)
    return found


def _why_not_unique(puzzle: Puzzle, result: Result) -> Problem:
    verdict = result.verdict
    if verdict is NONE:
        return "no-solution", "it has no solution"
    if verdict is MULTIPLE:
        first, second = result.solution_bits
        return "ambiguous", f"it has more than one solution; two differ at {_places(puzzle, first ^ second)}"
    cause = "; ".join(result.notes) or f"the budget ran out after {counted(result.nodes, 'node')}"
    return "undecided", f"{cause}; try a larger --budget"


def _answer_differs(puzzle: Puzzle, stored: int, solution: int) -> Problem:
    """Says where the stored answer differs from the only solution."""
    symbol = puzzle.symbol_names[1]
    extra = stored & ~solution
    missing = solution & ~stored
    faults = []
    if extra:
        faults.append(f"has a wrong {symbol} at {_places(puzzle, extra)}")
    if missing:
        faults.append(f"lacks the {symbol} at {_places(puzzle, missing)}")
    return "wrong-answer", f"the stored answer {', and '.join(faults)}"


def _answer_breaks_rules(puzzle: Puzzle, answer: str) -> list[Problem]:
    broken = puzzle.broken_rules(answer)
    if not broken:
        return []
    return [("wrong-answer", f"the stored answer is no solution: {in_words(broken, 6)}")]


def _places(puzzle: Puzzle, variables: int) -> str:
    """The names of a set of answer variables, in words."""
    return in_words(puzzle.variable_names(members_of(variables)))


def _redundant_parts(puzzle: Puzzle, needed: tuple[bool | None, ...]) -> list[Problem]:
    """The boards or clues that could be left out, and those whose test was not decided."""
    code = FAMILIES[puzzle.family].redundancy_code
    advice = puzzle.advice_on_spare_parts()
    ending = f". {advice}" if advice else ""
    found = []
    for (part, _), is_needed in zip(puzzle.parts(), needed):
        if is_needed is False:
            found.append((code, f"it is still unique without {part}{ending}"))
        elif is_needed is None:
            found.append(("not-tested", f"the budget ran out on whether {part} is needed"))
    return found


def _grade_problems(puzzle: Puzzle, grade: Grade) -> list[Problem]:
    if grade.tier == UNSOLVED:
        return [("needs-guessing", "no technique in the table finishes it")]
    if not grade.tier:
        return [("not-tested", "grading ran out of work")]
    stated = _stated_tier(puzzle)
    if stated in TIERS and stated != grade.tier:
        return [("tier-mismatch", f"it is listed as {stated}, but grades as {grade.tier}")]
    return []


def _stated_tier(puzzle: Puzzle) -> str:
    """What the book's own tier column says, or an empty string."""
    if puzzle.source:
        for column, value in puzzle.source.extras.items():
            if column.lower() == "tier":
                return str(value).capitalize()
    return ""
