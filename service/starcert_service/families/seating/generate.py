"""Seating, by the general generator, with a depth to reach and a wrong start."""

from random import Random

from starcert_puzzles.families.seating.findings import swaps_to
from starcert_puzzles.families.seating.puzzle import Seating, Wish
from starcert_service.api.options import TIERS, GenerateOptions
from starcert_service.families.seating.audit import true_wishes
from starcert_service.families.seating.grade import passes, tier_of
from starcert_service.generate.generator import Failed, Generator
from starcert_service.generate.thinning import Thinning

_GUESTS = """Archer Baker Cook Diver Editor Farmer Guide Hunter Inventor Judge Knitter Locksmith Miner Nurse Optician
Pilot Quilter Ranger Sailor Tailor Usher Vet Weaver""".split()  # noqa: SIM905
_WISHES_PER_GUEST = 6  # to thin out
_STARTS = 100  # to try


def _is_fair(puzzle: Seating, options: GenerateOptions) -> bool:
    """Passes that seat everyone also show that it is unique."""
    depth, is_solved = passes(puzzle)
    is_within_tier = TIERS.index(tier_of(depth)) <= TIERS.index(options.tier or TIERS[-1])
    return is_solved and is_within_tier and depth <= (options.depth or depth)


def _table(size: int, chance: Random) -> Seating:
    """The window and the door break the table's symmetry."""
    seats = [str(seat) for seat in range(1, size + 1)]
    first, door = chance.randrange(size), chance.choice(seats)
    window = [seats[(first + at) % size] for at in range(max(1, size // 3))]
    tags = {seat: ["window"] * (seat in window) + ["door"] * (seat == door) for seat in seats}
    kind = chance.choice(["row", "round", "facing"][: 2 if size % 2 else 3])
    return Seating(sorted(chance.sample(_GUESTS, size)), seats=tags, table=kind)


def _with_start(puzzle: Seating, answer: dict[str, str], chance: Random) -> Seating:
    for _ in range(_STARTS):
        start = dict(zip(answer, chance.sample(list(puzzle.seats), len(answer))))
        started = puzzle.with_start(start)
        if not started.cautions():
            par = swaps_to(started, puzzle.to_bits(puzzle.parse_assignment(answer, "answer")))
            return puzzle.with_start(start, par).with_answer(answer)
    raise Failed("no start left a third of the guests unhappy")


def _make(options: GenerateOptions, chance: Random) -> Seating:
    bare = _table(options.size, chance)
    answer = dict(zip(bare.list_of, chance.sample(list(bare.seats), options.size)))

    def can_be_broken(wish: Wish) -> bool:
        return not all(bare.is_met(wish, *way) for way in bare.ways_to_seat(wish))

    wishes = list(filter(can_be_broken, true_wishes(bare, answer)))
    wishes = chance.sample(wishes, min(len(wishes), _WISHES_PER_GUEST * options.size))
    puzzle = Thinning[Wish, Seating](lambda kept: bare.with_wishes(sorted(kept)), options, chance, _is_fair).of(wishes)
    if options.depth not in (0, depth := passes(puzzle)[0]):
        raise Failed(f"it came out with a depth of {depth}")
    return _with_start(puzzle, answer, chance)


GENERATOR = Generator(_make, sizes=range(3, 17), usual_size=6, takes=("depth",))
