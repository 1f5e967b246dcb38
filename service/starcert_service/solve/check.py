"""Check: the verdict by the fastest route."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

from starcert_checkers.enumerator import NATIVE, VERSION
from starcert_puzzles.grid import pack
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle

from ..api.options import CheckOptions
from ..api.results import BUDGET, CAP, EXHAUSTED, MULTIPLE, UNIQUE, UNKNOWN, Result, verdict_of
from ..families import ENUMERATORS
from .engines import Answer, ask, require_agreement, result_from

# After the enumerator, each takes this share of what is left of the budget. The first, short turn
# of CP-SAT is for counting arguments, which its LP sees at once and SAT never does.
_TURNS = (("cp", 0.005), ("sat", 0.75), ("cp", 1.0))
_LEAST_PATIENCE = 2_000
_RIVAL_BUDGET = 2_000


class _Plan:
    """What follows from the options, worked out once."""

    def __init__(self, options: CheckOptions) -> None:
        wanted = options.max_solutions
        self.cap = wanted + 1 if wanted > 2 else 2  # one more tells whether those wanted are all
        self.listed = 0 if options.count_only else wanted
        self.keep = max(self.listed, 2)
        self.patience = options.budget
        if options.engine == "auto":
            self.patience = max(options.budget // 4 if NATIVE else 0, _LEAST_PATIENCE)
        self.enumerates = options.engine in ("auto", "enumerator")
        self.plain = wanted == self.listed == 2 and not options.known


@lru_cache(maxsize=64)
def _plan(options: CheckOptions) -> _Plan:
    return _Plan(options)


def check(entries: Sequence[Entry], options: CheckOptions, glance: int = 0) -> list[Any]:
    """A result for each entry.

    With `glance`, only the enumerator runs, for that many nodes. A puzzle that this doesn't settle
    gets None; the others get what they would have got without it.
    """
    if len(entries) != 1 and len(set(map(type, entries))) != 1:
        return [found for _, alike in groupby(entries, type) for found in check(list(alike), options, glance)]
    if isinstance(entries[0], Invalid):
        return [Result.invalid(row) for row in entries if isinstance(row, Invalid)]
    puzzles: list[Puzzle] = list(entries)  # type: ignore[arg-type]
    plan, first = _plan(options), puzzles[0]
    results: list[Any]
    if plan.enumerates:
        budget = min(glance, options.budget) if glance else options.budget
        found = ENUMERATORS[first.family](puzzles, plan.cap, plan.keep, budget, plan.patience, 0)
        results = list(map(Result, puzzles, found, repeat(VERSION)))
        if glance or options.engine == "auto":
            for at in [at for at, outcome in enumerate(found) if outcome[2] == BUDGET]:
                results[at] = None if glance else _hand_over(puzzles[at], results[at], plan.cap, budget)
    else:
        results = [None if glance else _with_solvers(puzzle, options, plan.cap) for puzzle in puzzles]
    if not plan.plain:
        for result in filter(None, results):
            _finish(result, options, plan)
    if first.stated_rules():
        compare_readings([result for result in results if result])
    if options.needed:
        _find_needed(results, options, glance)
    return results


def _hand_over(puzzle: Puzzle, start: Result, cap: int, budget: int) -> Result:
    answers = [Answer("enumerator", VERSION, start.count, start.nodes, start.stop, start.packed)]
    for engine, share in _TURNS:
        turn = int(share * (budget - sum(answer.nodes for answer in answers)))
        if turn > 0 and not answers[-1].finished:
            answers.append(ask(engine, puzzle, cap, turn, answers[-1].packed))
    require_agreement(puzzle, answers)
    return result_from(puzzle, max(answers, key=lambda answer: (answer.finished, answer.count)), answers)


def _with_solvers(puzzle: Puzzle, options: CheckOptions, cap: int) -> Result:
    engines = ("enumerator", "sat", "cp") if options.engine == "all" else (options.engine,)
    answers = [ask(engine, puzzle, cap, options.budget) for engine in engines]
    require_agreement(puzzle, answers)
    deciding = max(answers, key=lambda answer: answer.count)
    if not all(answer.finished for answer in answers):
        deciding = deciding._replace(stop=BUDGET)
    return result_from(puzzle, deciding, answers)


def _finish(result: Result, options: CheckOptions, plan: _Plan) -> None:
    """Tests the known solution, and cuts the list to what was asked for."""
    puzzle: Puzzle = result.puzzle  # type: ignore[assignment]
    each = (puzzle.cells + 7) // 8
    if options.known and puzzle.answer is not None:
        known = pack([puzzle.to_bits(puzzle.answer)], puzzle.cells)
        result.known_valid = puzzle.are_solutions(known)
        other = result.packed[each : 2 * each] if result.packed.startswith(known) else result.packed[:each]
        result.other = puzzle.to_text(int.from_bytes(other, "little")) if other else None
        if result.known_valid and result.count < 2 and not result.packed.startswith(known):
            if result.stop == EXHAUSTED:
                stated = Answer("the known solution", "", 1, 0, BUDGET, known)
                ran = result.engines[-1]
                require_agreement(puzzle, [Answer(*ran[:2], result.count, 0, EXHAUSTED, result.packed), stated])
            result.runs = result.engines
            result.count, result.packed = result.count + 1, result.packed + known
    if result.count > max(options.max_solutions, 2):
        result.count, result.stop = max(options.max_solutions, 2), CAP
    result.packed = result.packed[: each * plan.listed]


def compare_readings(results: list[Any]) -> None:
    """Warns where an optional rule decides the verdict. The results are of one family."""
    rivals = [result.puzzle.rival_reading() for result in results]
    if not any(rivals):
        return
    search = ENUMERATORS[results[0].puzzle.family]
    found = search([rival for _, rival in rivals], 2, 2, _RIVAL_BUDGET, _RIVAL_BUDGET, 0)
    for result, (reading, _), (count, _, stop, _) in zip(results, rivals, found):
        verdict = verdict_of(count, stop)
        if verdict is not result.verdict and UNKNOWN not in (verdict, result.verdict):
            result.notes += (f"{reading}, the verdict would be {verdict}",)


def _find_needed(results: list[Any], options: CheckOptions, glance: int) -> None:
    unique = [at for at, result in enumerate(results) if result and result.verdict is UNIQUE]
    parts = [results[at].puzzle.parts() for at in unique]
    remainders = [rest for each in parts for _, rest in each]
    tests = iter(check(remainders, CheckOptions(options.engine, options.budget), glance))
    for at, each in zip(unique, parts):
        verdicts = [test and test.verdict for _, test in zip(each, tests)]
        results[at].needed = tuple(None if verdict is UNKNOWN else verdict is MULTIPLE for verdict in verdicts)
        if None in verdicts:
            results[at] = None


def check_one(puzzle: Puzzle, budget: int, max_solutions: int = 2) -> Result:
    result: Result = check([puzzle], CheckOptions(budget=budget, max_solutions=max_solutions))[0]
    return result
