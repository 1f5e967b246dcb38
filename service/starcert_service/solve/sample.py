"""Sample: different solutions at random, the same ones for the same seed."""

import random
from math import isqrt

from starcert_checkers.enumerator import VERSION
from starcert_puzzles.bits import unpack
from starcert_puzzles.limits import MAX_LISTED
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, CAP, EXHAUSTED

from ..api.options import SampleOptions
from ..api.results import Result
from ..families import enumerator_for
from .check import check_one

_FEW = 100  # with at most 2 x count + this many solutions, listing them all is cheap, and makes the choice uniform


def sample(puzzle: Puzzle, options: SampleOptions) -> Result:
    """The result holds fewer than were asked for if there are no more, or the budget ran out."""
    wanted, chance = options.count, random.Random(options.seed)
    first = check_one(puzzle, max(1, options.budget // 2), min(2 * wanted + _FEW, MAX_LISTED))
    listed, nodes, stop = first.solution_bits, first.nodes, first.stop

    # Too many to list: dive. Each dive branches at random and takes the first solution that it meets.
    chosen: dict[int, None] = {}  # a set that keeps its order
    search = enumerator_for(puzzle)
    patience = 20 * (puzzle.width or isqrt(puzzle.answer_variables) + 1)
    while stop != EXHAUSTED and len(chosen) < wanted and nodes < options.budget:
        seed = chance.getrandbits(63) + 1
        ((count, spent, ended, packed),) = search([puzzle], 1, 1, options.budget - nodes, patience, seed)
        nodes += max(spent, 1)
        chosen.update(dict.fromkeys(unpack(packed, puzzle.packed_size)))
        if not count:
            patience += patience // 4
        if ended == EXHAUSTED:  # and empty-handed: there is none
            stop = EXHAUSTED

    rest = [bits for bits in listed if bits not in chosen]
    chosen.update(dict.fromkeys(chance.sample(rest, min(len(rest), wanted - len(chosen)))))
    if stop != EXHAUSTED or len(chosen) < len(listed):
        stop = CAP if len(chosen) == wanted else BUDGET
    return Result(puzzle, (len(chosen), nodes, stop, puzzle.pack(chosen)), VERSION)
