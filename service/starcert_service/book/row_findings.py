"""What is wrong with one row, judged without looking at any other."""

from starcert_puzzles.bits import members_of
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.puzzle import Assignment, Puzzle
from starcert_puzzles.words import counted, in_words, shown

from ..api.options import UNSOLVED, as_spelt_in
from ..api.results import INVALID, MULTIPLE, NONE, UNIQUE, UNKNOWN, Result
from ..families import FAMILIES
from ..grade.report import Grade
from .findings import BookRow
from .policy import BookOptions
from .stated import stated_count, stated_tier

Problem = tuple[str, str]  # a finding's code and message; its severity depends on the options


def own_findings(row: BookRow, options: BookOptions) -> list[Problem]:
    """The row's problems, in the order in which they are reported."""
    puzzle = row.puzzle
    result = row.result
    verdict = result.verdict
    if verdict is INVALID or not isinstance(puzzle, Puzzle):
        error = result.error or ""
        return [("invalid", error.removeprefix(f"{puzzle.source}: "))]  # the reports give the place themselves

    found: list[Problem] = []
    solution = int.from_bytes(result.packed, "little")  # if it is unique
    stated = stated_count(puzzle)
    if options.expect == "solvable":
        if not result.count or row.certified is False:
            found.append(_why_not_solvable(puzzle, result))
    elif row.counted and row.counted.complete and row.counted.count == stated:
        found.append(_ambiguous_as_declared(puzzle, row, options))
    elif verdict is not UNIQUE:
        found.append(_why_not_unique(puzzle, result))
    if stated is not None:
        found += _count_differs(stated, row.counted or result)
    if puzzle.answer:
        if verdict is UNIQUE and puzzle.answer != puzzle.to_text(solution):
            found.append(_answer_differs(puzzle, puzzle.to_bits(puzzle.answer), solution))
        elif verdict in (MULTIPLE, UNKNOWN):
            found += _answer_breaks_rules(puzzle, puzzle.answer)
    found += puzzle.cautions()
    if verdict is UNIQUE:
        found += puzzle.cautions_given(solution)
    if puzzle.source:
        found += puzzle.source.notes
    # If the search or the proof was cut short, the notes are about that, and not about a rule.
    if result.notes and verdict is not UNKNOWN and row.certified is not False:
        is_settled = puzzle.source and puzzle.source.states_every_rule and not options.names("optional-rule")
        if not is_settled and not options.states(puzzle.stated_rules()):
            found += [("optional-rule", note) for note in result.notes]
    if result.needed and verdict is UNIQUE and not all(result.needed):
        found += _redundant_parts(puzzle, result.needed)
    if row.grade:
        found += _grade_problems(row.grade, options) + _tier_problems(puzzle, row.grade, options.ladder)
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


def _why_not_solvable(puzzle: Puzzle, result: Result) -> Problem:
    if result.verdict is MULTIPLE:
        return "undecided", "it has solutions, but no certificate could be issued; try a larger --budget"
    return _why_not_unique(puzzle, result)


def _ambiguous_as_declared(puzzle: Puzzle, row: BookRow, options: BookOptions) -> Problem:
    if "declared-ambiguous" in (*options.allow, *options.ignore):
        return "declared-ambiguous", f"it has {counted(stated_count(puzzle) or 0, 'solution')}, as it says"
    code, message = _why_not_unique(puzzle, row.result)
    return code, f"{message}. It says so itself, and --allow declared-ambiguous lets it pass"


def _count_differs(stated: int, result: Result) -> list[Problem]:
    if result.count > stated or (result.complete and result.count < stated):
        found = f"{result.count:,}" if result.complete else f"at least {result.count:,}"
        return [("wrong-count", f"it says that it has {counted(stated, 'solution')}, but it has {found}")]
    return []


def _answer_differs(puzzle: Puzzle, stored: int, solution: int) -> Problem:
    """Says where the stored answer differs from the only solution."""
    symbol = puzzle.symbol_names[1]
    extra = stored & ~solution
    missing = solution & ~stored
    if isinstance(puzzle, StatedPuzzle):
        broken = in_words(puzzle.broken_rules(puzzle.answer or ""), 3)
        truth = puzzle.say_values(Assignment(missing, 0 if missing else extra))
        return "wrong-answer", f"the stored answer is no solution: {broken}" + (
            f". In the solution, {truth}" if truth else ""
        )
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
    for part, is_needed in zip(map(puzzle.say_clue, puzzle.part_names()), needed):
        if is_needed is False:
            found.append((code, f"it is still unique without {part}{ending}"))
        elif is_needed is None:
            found.append(("not-tested", f"the budget ran out on whether {part} is needed"))
    return found


def _grade_problems(grade: Grade, options: BookOptions) -> list[Problem]:
    if not grade.tier:
        is_gated = options.max_tier or {"needs-guessing", "tier-mismatch"} & set(options.deny)
        return [("undecided" if is_gated else "not-tested", "grading ran out of work")]
    found = []
    if grade.tier == UNSOLVED:
        found.append(("needs-guessing", "no technique in the table finishes it"))
    ranks = (*options.ladder, UNSOLVED)
    if options.max_tier and ranks.index(grade.tier) > ranks.index(options.max_tier):
        found.append(("too-hard", f"it grades as {grade.tier}, which is above {options.max_tier}"))
    return found


def _tier_problems(puzzle: Puzzle, grade: Grade, ladder: tuple[str, ...]) -> list[Problem]:
    stated = as_spelt_in((*ladder, UNSOLVED), stated_tier(puzzle))
    if stated in ("", UNSOLVED):
        return []
    if stated not in ladder:
        return [("unknown-tier", f"it is listed as {shown(stated)}, but the tiers are {in_words(ladder, 12)}")]
    if grade.tier in ladder and grade.tier != stated:
        return [("tier-mismatch", f"it is listed as {stated}, but grades as {grade.tier}")]
    return []
