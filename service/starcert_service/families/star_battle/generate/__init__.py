"""Star Battle: plant an answer, grow regions around it, and steer them toward a tier."""

from random import Random

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_service.api.options import GenerateOptions, one_of
from starcert_service.generate.generator import Generator

from .planting import SYMMETRIES, planted
from .steering import Steering


def _validate(options: GenerateOptions) -> None:
    StarBattle(["A" * options.size**2] * (options.boards or 1), options.stars or 1)
    if options.symmetry:
        one_of("symmetry", options.symmetry, tuple(SYMMETRIES))
    if options.voids > options.size**2 // 3:
        raise InvalidArgument("at most a third of the cells can be voids", "voids")
    if options.smallest_region * options.size > options.size**2 - options.voids:
        raise InvalidArgument("there is no room for regions that are all so large", "smallest_region")


def _make(options: GenerateOptions, chance: Random) -> StarBattle:
    return Steering(planted(options, chance), options, chance).run()


GENERATOR = Generator(
    _make,
    sizes=range(4, 26),
    usual_size=8,
    takes=("stars", "boards", "voids", "symmetry", "smallest_region"),
    validate=_validate,
)
