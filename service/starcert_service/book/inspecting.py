"""The findings of a row: those that it has alone, and those that it has in company."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from starcert_puzzles.bits import members_of
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_puzzles.words import counted, in_words

from ..api.errors import ServiceError
from ..api.options import TIERS, CertifyOptions, CheckOptions, GradeOptions
from ..api.results import INVALID, MULTIPLE, NONE, UNIQUE, UNKNOWN, Result
from ..execution.runners import Run
from ..families import FAMILIES
from ..grade.report import UNSOLVED
from .findings import BookRow, Finding
from .policy import BookOptions

CONTROL_BUDGET = 100  # enough for them, however small the book's


class Inspector:
    """Keeps no state, so several threads can use one."""

    def __init__(self, options: BookOptions, run: Run) -> None:
        self._options, self._run = options, run
        self._certify = CertifyOptions(options.engine, options.budget) if options.out else None
        self._check = [CheckOptions(options.engine, options.budget, needed=needed) for needed in (False, True)]
        self._grade = GradeOptions(options.budget, trace=False, ratings=options.ratings)

    def require_controls(self, kind: type[Puzzle]) -> None:
        """Tries a family's control puzzles. A gate that passes these would pass anything."""
        ambiguous, impossible = self.rows(list(kind.controls()))
        for name, row, code in (("ambiguous", ambiguous, "ambiguous"), ("impossible", impossible, "no-solution")):
            if not any(finding.code == code and finding.severity == "error" for finding in row.findings):
                raise ServiceError(f"the {name} control puzzle came out as {row.verdict}, so no result can be trusted")

    def rows(self, entries: list[Entry]) -> list[BookRow]:
        rows = [BookRow(entry, result, []) for entry, result in zip(entries, self._checked(entries))]
        if self._certify:
            for row, result in zip(rows, self._run("certify", entries, self._certify)):
                if UNKNOWN not in (result.verdict, row.verdict) and result.verdict is not row.verdict:
                    raise ServiceError(f"{row.name} was checked as {row.verdict}, but certified as {result.verdict}")
                result.needed, row.certified = row.result.needed, result.certificate is not None
                row.result = row.result if result.verdict is UNKNOWN and row.verdict is MULTIPLE else result
        if self._options.grade and (unique := [row for row in rows if row.verdict is UNIQUE]):
            for row, grade in zip(unique, self._run("grade", [row.puzzle for row in unique], self._grade)):
                row.grade = grade
        for row in rows:
            row.findings = [Finding(code, self._options.severity(code), text) for code, text in _own_findings(row)]
        return rows

    def _checked(self, entries: Sequence[Entry]) -> list[Result]:
        """Only a puzzle whose redundancy is wanted pays for those tests."""
        wanted = {name for name, family in FAMILIES.items() if self._options.wants(family.redundancy_code)}
        thorough = [isinstance(entry, Puzzle) and entry.family in wanted and entry.has_parts for entry in entries]
        results: dict[bool, Iterator[Result]] = {}
        for needed, options in zip((False, True), self._check):
            group = [entry for entry, is_thorough in zip(entries, thorough) if is_thorough == needed]
            results[needed] = iter(self._run("check", group, options) if group else [])
        return [next(results[is_thorough]) for is_thorough in thorough]


def _own_findings(row: BookRow) -> list[tuple[str, str]]:
    puzzle, result, verdict = row.puzzle, row.result, row.verdict
    if verdict is INVALID or not isinstance(puzzle, Puzzle):
        return [("invalid", (result.error or "").removeprefix(f"{puzzle.source}: "))]
    found: list[tuple[str, str]] = []
    if verdict is NONE:
        found.append(("no-solution", "it has no solution"))
    elif verdict is MULTIPLE:
        first, second = result.solution_bits
        differing = in_words(puzzle.variable_names(members_of(first ^ second)))
        found.append(("ambiguous", f"it has more than one solution; two differ at {differing}"))
    elif verdict is UNKNOWN:
        cause = "; ".join(result.notes) or f"the budget ran out after {counted(result.nodes, 'node')}"
        found.append(("undecided", f"{cause}; try a larger --budget"))
    if puzzle.answer and verdict is UNIQUE and puzzle.answer != result.solution:
        found.append(("wrong-answer", _difference(puzzle, puzzle.to_bits(puzzle.answer), result.solution_bits[0])))
    elif puzzle.answer and verdict in (MULTIPLE, UNKNOWN) and (broken := puzzle.broken_rules(puzzle.answer)):
        found.append(("wrong-answer", f"the stored answer is no solution: {in_words(broken, 6)}"))
    found += puzzle.cautions()
    if result.notes and verdict is not UNKNOWN and row.certified is not False:
        found += [("optional-rule", note) for note in result.notes]
    if result.needed and verdict is UNIQUE and not all(result.needed):
        advice = puzzle.advice_on_spare_parts()
        advice = f". {advice}" if advice else ""
        for (part, _), needed in zip(puzzle.parts(), result.needed):
            if needed is False:
                found.append((FAMILIES[puzzle.family].redundancy_code, f"it is still unique without {part}{advice}"))
            elif needed is None:
                found.append(("not-tested", f"the budget ran out on whether {part} is needed"))
    return found + _grade_findings(row) if row.grade else found


def _difference(puzzle: Puzzle, stored: int, true: int) -> str:
    on = puzzle.symbol_names[1]
    sides = (("has a wrong", stored & ~true), ("lacks the", true & ~stored))
    faults = [f"{verb} {on} at {in_words(puzzle.variable_names(members_of(bits)))}" for verb, bits in sides if bits]
    return f"the stored answer {', and '.join(faults)}"


def _grade_findings(row: BookRow) -> list[tuple[str, str]]:
    tier, extras = row.grade and row.grade.tier, row.puzzle.source.extras if row.puzzle.source else {}
    stated = next((str(value).capitalize() for key, value in extras.items() if key.lower() == "tier"), "")
    if tier == UNSOLVED:
        return [("needs-guessing", "no technique in the table finishes it")]
    if not tier:
        return [("not-tested", "grading ran out of work")]
    return [("tier-mismatch", f"it is listed as {stated}, but grades as {tier}")] if tier != stated in TIERS else []


class Register:
    """Remembers every row so far, in about 230 bytes each, to find the same puzzle or name again."""

    def __init__(self, options: BookOptions) -> None:
        self._severity = options.severity
        self._by_key: dict[int, int] = {}
        self._by_name: dict[str, int] = {}  # in this file
        self._names, self._lines = list[str](), array("Q")
        self._files, self._file_starts = list[str](), list[int]()

    def _describe(self, index: int) -> str:
        file = self._files[bisect_right(self._file_starts, index) - 1]
        return f"{self._names[index]} ({file}, line {self._lines[index]})"

    def add(self, row: BookRow, listed_stars: int | None) -> None:
        puzzle, (file, line, _), index = row.puzzle, row.place, len(self._names)
        if not isinstance(puzzle, Puzzle):
            return
        if not self._files or self._files[-1] != file:
            self._files.append(file)
            self._file_starts.append(index)
            self._by_name = {}
        self._names.append(puzzle.name)
        self._lines.append(line)
        if (first := self._by_key.setdefault(int(puzzle.canonical_key, 16), index)) != index:
            self._note(row, "duplicate", f"{self._describe(index)} is the same puzzle as {self._describe(first)}")
        if (first := self._by_name.setdefault(puzzle.name, index)) != index:
            self._note(row, "duplicate-name", f"its name is also that of the puzzle on line {self._lines[first]}")
        if listed_stars:
            for code, message in puzzle.differences_from_manifest(listed_stars):
                self._note(row, code, message)

    def _note(self, row: BookRow, code: str, message: str) -> None:
        row.findings.append(Finding(code, self._severity(code), message))
