"""Check: the verdict by the fastest route."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, groupby, islice, repeat
from operator import attrgetter
from typing import Any, cast

from starcert_checkers.enumerator import NATIVE, VERSION
from starcert_puzzles.bits import unpack
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.searching import BUDGET, CAP
from starcert_puzzles.stopping import poll

from ..api.options import CheckOptions
from ..api.results import UNIQUE, UNKNOWN, Result, verdict_of
from ..families import FAMILIES, enumerator_for
from .engines import Answer, ask, ask_learner, one_for_each_engine, require_agreement, result_from

# After the enumerator, each takes this share of what is left of the budget. The first, short turn
# of CP-SAT is for counting arguments, which its LP sees at once and SAT never does.
_TURNS = (("cp", 0.005), ("sat", 0.75), ("cp", 1.0))
_LEAST_PATIENCE = 2_000
_OTHER_SETTING_BUDGET = 2_000
_TOO_SLOW: Any = object()

# Learning pays on long searches, and the larger the grid, the sooner.
_LEAST_BUDGET_TO_LEARN = 20_000
_LEARNERS_SHARE = 0.1
_LEARNERS_TURN_AT_LISTING = 15_000  # with many solutions to find, plain search is usually the quicker
_NODES_BEFORE_LEARNING_IF_LARGE = 100  # no fewer than a server's quick check gets, so that the two agree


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
        self.may_learn = NATIVE and options.engine == "auto" and options.budget >= _LEAST_BUDGET_TO_LEARN
        self.enumerates = options.engine in ("auto", "enumerator")
        self.needs_finishing = options.known or wanted != 2 or self.listed != 2

    def learns(self, puzzle: Puzzle) -> bool:
        return self.may_learn and (self.cap == 2 or FAMILIES[puzzle.family].lists_by_learning)


_plan = lru_cache(maxsize=64)(_Plan)
_side = attrgetter("width")


def check(entries: Sequence[Entry], options: CheckOptions) -> list[Result]:
    """A result for each entry."""
    return cast("list[Result]", _check(entries, options, quick_nodes=0))


def quick_check(entries: Sequence[Entry], options: CheckOptions, nodes: int) -> list[Result | None]:
    """The results of `check` for the puzzles that the enumerator decides in so many nodes, and None for the rest."""
    return _check(entries, options, quick_nodes=nodes)


def check_one(puzzle: Puzzle, budget: int, max_solutions: int = 2) -> Result:
    """One puzzle's result, by the usual route."""
    poll()
    return check([puzzle], CheckOptions(budget=budget, max_solutions=max_solutions))[0]


def _check(entries: Sequence[Entry], options: CheckOptions, quick_nodes: int) -> list[Result | None]:
    if len(entries) != 1 and len(set(map(type, entries))) != 1:
        runs = (_check(list(alike), options, quick_nodes) for _, alike in groupby(entries, type))
        return [result for run in runs for result in run]
    if isinstance(entries[0], Invalid):
        return [Result.invalid(row) for row in entries if isinstance(row, Invalid)]
    puzzles = cast("list[Puzzle]", list(entries))
    plan = _plan(options)
    if plan.enumerates:
        results = _enumerate(puzzles, options, plan, quick_nodes)
    elif quick_nodes:
        return [None] * len(puzzles)
    else:
        results = [_with_solvers(puzzle, options, plan.cap) for puzzle in puzzles]
    if plan.needs_finishing:
        for puzzle, result in zip(puzzles, results):
            if result:
                _finish(puzzle, result, options, plan)
    if puzzles[0].stated_rules():
        compare_settings([result for result in results if result])
    if options.needed:
        _find_needed(puzzles, results, options, quick_nodes)
    return results


def _enumerate(puzzles: list[Puzzle], options: CheckOptions, plan: _Plan, quick_nodes: int) -> list[Result | None]:
    budget = min(quick_nodes, options.budget) if quick_nodes else options.budget
    patience = plan.patience
    if plan.learns(puzzles[0]) and not quick_nodes:
        family = FAMILIES[puzzles[0].family]
        patience, large = family.nodes_before_learning, family.learns_early_from_width
        if large and max(map(_side, puzzles)) >= large:
            runs = [list(alike) for _, alike in groupby(puzzles, lambda puzzle: puzzle.width < large)]
            if len(runs) > 1:
                return [result for alike in runs for result in _enumerate(alike, options, plan, 0)]
            patience = _NODES_BEFORE_LEARNING_IF_LARGE
    found = enumerator_for(puzzles[0])(puzzles, plan.cap, plan.keep, budget, patience, 0)
    results: list[Result | None] = list(map(Result, puzzles, found, repeat(VERSION)))
    if quick_nodes or options.engine == "auto":
        for at in [at for at, (_, _, stop, _) in enumerate(found) if stop == BUDGET]:
            start = Answer("enumerator", VERSION, *found[at])
            results[at] = None if quick_nodes else _hand_over(puzzles[at], start, plan, budget)
    return results


def _hand_over(puzzle: Puzzle, start: Answer, plan: _Plan, budget: int) -> Result:
    """The other engines go on from where the enumerator gave up."""
    answers = [start]
    if plan.learns(puzzle):
        turn = int(_LEARNERS_SHARE * budget) if plan.cap == 2 else _LEARNERS_TURN_AT_LISTING
        learnt = ask_learner(puzzle, min(turn, budget - start.nodes), plan.cap)
        answers += [learnt.answer] if learnt else ()
        if not answers[-1].finished:  # plain search may yet win, since only it counts regions against lines
            left = budget - sum(answer.nodes for answer in answers)
            answers.append(ask("enumerator", puzzle, plan.cap, left, patience=plan.patience))
    for engine, share in _TURNS:
        turn = int(share * (budget - sum(answer.nodes for answer in answers)))
        if turn > 0 and not answers[-1].finished:
            answers.append(ask(engine, puzzle, plan.cap, turn, max(answers, key=lambda it: it.found).packed))
    require_agreement(puzzle, answers)
    return result_from(
        puzzle, max(answers, key=lambda answer: (answer.finished, answer.found)), one_for_each_engine(answers)
    )


def _with_solvers(puzzle: Puzzle, options: CheckOptions, cap: int) -> Result:
    engines = ("enumerator", "sat", "cp") if options.engine == "all" else (options.engine,)
    answers = [ask(engine, puzzle, cap, options.budget) for engine in engines]
    require_agreement(puzzle, answers)
    deciding = max(answers, key=lambda answer: answer.found)
    if not all(answer.finished for answer in answers):
        deciding = deciding._replace(stop=BUDGET)
    return result_from(puzzle, deciding, answers)


def _finish(puzzle: Puzzle, result: Result, options: CheckOptions, plan: _Plan) -> None:
    """Tests the known solution, and cuts the list to what was asked for."""
    if options.known and puzzle.answer is not None:
        _test_known(puzzle, result, puzzle.to_bits(puzzle.answer))
    most_counted = max(options.max_solutions, 2)
    if result.count > most_counted:
        result.count = most_counted
        result.stop = CAP
    result.packed = result.packed[: puzzle.packed_size * plan.listed]


def _test_known(puzzle: Puzzle, result: Result, known: int) -> None:
    packed = puzzle.pack([known])
    first_two = unpack(result.packed[: 2 * puzzle.packed_size], puzzle.packed_size)
    others = [bits for bits in first_two if bits != known]
    result.known_valid = puzzle.are_solutions(packed)
    result.other = puzzle.to_text(others[0]) if others else None
    if result.known_valid and result.count < 2 and known not in first_two:
        # The search has missed a solution. That is a fault if it says that it finished.
        last = result.engines[-1]
        searched = Answer(last.name, last.version, result.count, 0, result.stop, result.packed)
        require_agreement(puzzle, [searched, Answer("the known solution", "", 1, 0, BUDGET, packed)])
        result.runs = result.engines
        result.count += 1
        result.packed += packed


def compare_settings(results: Sequence[Result]) -> None:
    """Warns where an optional rule decides the verdict. The results are of one family."""
    settings = [result.puzzle.other_setting() for result in results if isinstance(result.puzzle, Puzzle)]
    others = [setting for setting in settings if setting]
    if not others:
        return
    puzzles = [puzzle for _, puzzle in others]
    found = enumerator_for(puzzles[0])(puzzles, 2, 2, _OTHER_SETTING_BUDGET, _OTHER_SETTING_BUDGET, 0)
    for result, (setting, _), (count, _, stop, _) in zip(results, others, found, strict=True):
        if count == result.count and stop == result.stop:  # the usual case, kept quick
            continue
        verdict = verdict_of(count, stop)
        if verdict is not result.verdict and UNKNOWN not in (verdict, result.verdict):
            result.notes += (f"{setting}, the verdict would be {verdict}",)


def _find_needed(puzzles: list[Puzzle], results: list[Result | None], options: CheckOptions, quick_nodes: int) -> None:
    """Checks each unique puzzle again without each of its parts. A result that is too slow for that is dropped."""
    unique = [(at, result) for at, result in enumerate(results) if result and result.verdict is UNIQUE]
    parts = [puzzles[at].remainders() for at, _ in unique]
    tests = _check(list(chain.from_iterable(parts)), CheckOptions(options.engine, options.budget), quick_nodes)
    needs = iter([(test.count > 1 or (False if test.complete else None)) if test else _TOO_SLOW for test in tests])
    for (at, result), its_parts in zip(unique, parts):
        result.needed = tuple(islice(needs, len(its_parts)))
        if quick_nodes and _TOO_SLOW in result.needed:
            results[at] = None
