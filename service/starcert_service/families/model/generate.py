"""Any model, by the general generator. Its clues are the candidates, and need not agree with each other."""

from random import Random

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.families.model.builder import Model
from starcert_puzzles.general.evaluation import holds
from starcert_service.api.options import GenerateOptions
from starcert_service.generate.generator import Generator, random_solution
from starcert_service.generate.thinning import Thinning


def _candidates(options: GenerateOptions) -> Model:
    if not isinstance(options.puzzle, Model) or not options.puzzle.part_names():
        raise InvalidArgument(
            "this needs a model with the clues to choose from; on the command line, give --rules", "puzzle"
        )
    return options.puzzle


def _make(options: GenerateOptions, chance: Random) -> Model:
    """It solves the rules alone, helpers included, and reads off which clues that solution meets."""
    model = _candidates(options)
    variables, show, rules, clues, *_ = model.statement
    with_all_shown = Model(variables, rules)
    values = with_all_shown.assignment(random_solution(with_all_shown, chance, options.budget))
    true = [name for name, constraints in clues.items() if all(holds(each, values) for each in constraints)]
    puzzle = Thinning[str, Model](lambda kept: model.without(clues.keys() - kept), options, chance).of(
        chance.sample(true, len(true))
    )
    return puzzle.with_answer({name: values[name] for name in show})


GENERATOR = Generator(_make, sizes=range(0), usual_size=0, takes=("puzzle",), validate=_candidates)
