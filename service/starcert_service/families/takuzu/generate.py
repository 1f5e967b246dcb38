"""Takuzu and Tango, by the general generator."""

from dataclasses import replace
from random import Random

from starcert_checkers.enumerator import NATIVE
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.families.takuzu.puzzle import Link, Takuzu
from starcert_puzzles.grid import Cell, sides
from starcert_puzzles.puzzle import OPEN
from starcert_service.api.options import GenerateOptions
from starcert_service.api.results import UNIQUE, verdict_of
from starcert_service.families import enumerator_for
from starcert_service.generate.generator import Generator, is_within_tier, random_solution
from starcert_service.generate.thinning import Thinning


def _make(options: GenerateOptions, chance: Random) -> Takuzu:
    """The answer's lines always differ, so that a puzzle without that rule is unique with it too."""
    side = options.size
    empty = Takuzu("." * side * side, distinct_lines=True)
    answer = empty.to_text(random_solution(empty, chance, options.budget))
    pairs = [(a, b) for a, beside in enumerate(sides(side, side)) for b in beside if a < b]
    signs = [
        Link(a, b, answer[a] == answer[b]) for a, b in chance.sample(pairs, side * side // 3 if options.signs else 0)
    ]
    bare = empty.with_distinct_lines(options.distinct_lines).with_answer(answer)

    def puzzle_with(clues: list[Cell | Link]) -> Takuzu:
        givens, links = [OPEN] * len(answer), []
        for clue in clues:
            if isinstance(clue, int):
                givens[clue] = answer[clue]
            else:
                links.append(clue)
        return bare.with_valid_clues("".join(givens), tuple(sorted(links)))

    # The C++ enumerator solves each line exactly, and looks for copies. Those are all the techniques but the what-if.
    without_search = "Expert" if options.distinct_lines else "Hard"
    thinning = Thinning(puzzle_with, options, chance, tier_without_search=without_search)
    if options.tier in ("", without_search) and NATIVE:
        thinning = replace(thinning, is_fair=_needs_no_search, is_fairness_cheap=True)
    elif not options.tier:
        thinning.is_fair = lambda puzzle, _: is_within_tier(puzzle, replace(options, tier=without_search))
    return thinning.of([*chance.sample(range(bare.cells), bare.cells), *signs])


def _needs_no_search(puzzle: Takuzu, options: GenerateOptions) -> bool:
    ((count, _, stop, _),) = enumerator_for(puzzle)([puzzle], 2, 0, 0, 0, 0)
    return verdict_of(count, stop) is UNIQUE


def _validate(options: GenerateOptions) -> None:
    if options.tier == "Medium" and not options.signs:
        raise InvalidArgument("only signs make a Takuzu Medium; ask for a tango, or for another tier", "tier")
    if options.tier == "Expert" and not options.distinct_lines:
        raise InvalidArgument("only distinct lines make a Takuzu Expert; ask for those, or for another tier", "tier")


GENERATOR = Generator(_make, range(4, 21, 2), usual_size=6, takes=("signs", "distinct_lines"), validate=_validate)
