"""Sample: different solutions at random, the same ones for the same seed."""

import random

from starcert_checkers.enumerator import VERSION
from starcert_puzzles.grid import pack, unpack
from starcert_puzzles.limits import MAX_LISTED
from starcert_puzzles.puzzle import Puzzle

from ..api.options import SampleOptions
from ..api.results import BUDGET, CAP, EXHAUSTED, Result
from ..families import ENUMERATORS
from .check import check_one

_FEW = 100  # up to this many beyond twice the count, listing them all is cheap, and makes the choice uniform


def sample(puzzle: Puzzle, options: SampleOptions) -> Result:
    """The result holds fewer than were asked for if there are no more, or the budget ran out."""
    search, chance, wanted = ENUMERATORS[puzzle.family], random.Random(options.seed), options.count
    first = check_one(puzzle, max(1, options.budget // 2), min(2 * wanted + _FEW, MAX_LISTED))
    listed, nodes, stop = first.solution_bits, first.nodes, first.stop
    chosen = dict[int, None]()
    patience = 20 * puzzle.width
    # Each dive branches at random and takes the first solution that it meets.
    while stop != EXHAUSTED and len(chosen) < wanted and nodes < options.budget:
        seed = chance.getrandbits(63) + 1
        ((count, spent, ended, packed),) = search([puzzle], 1, 1, options.budget - nodes, patience, seed)
        nodes += max(spent, 1)
        chosen.update(dict.fromkeys(unpack(packed, puzzle.cells)))
        patience += 0 if count else patience // 4
        if ended == EXHAUSTED:  # and empty-handed: there is none
            stop = EXHAUSTED
    rest = [bits for bits in listed if bits not in chosen]
    chosen.update(dict.fromkeys(chance.sample(rest, min(len(rest), wanted - len(chosen)))))
    if stop != EXHAUSTED or len(chosen) < len(listed):
        stop = CAP if len(chosen) == wanted else BUDGET
    return Result(puzzle, (len(chosen), nodes, stop, pack(chosen, puzzle.cells)), VERSION)
