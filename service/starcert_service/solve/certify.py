"""Certify: a checked proof, and a second engine's agreement."""

from dataclasses import replace

from starcert_checkers import proofs, verifier
from starcert_encoders import prover, sat
from starcert_encoders.model import Model, Solution
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET

from ..api.options import CertifyOptions
from ..api.results import Result
from ..certificates import documents
from ..families import model_of
from .check import compare_settings
from .engines import Answer, answer_from, as_model_solutions, ask, disagreement, require_agreement, result_from

ENUMERATOR_MUST_AGREE_UP_TO = 12  # the longer side of the grid


def certify(puzzle: Puzzle, options: CertifyOptions) -> Result:
    """A result with a certificate, or else one that is `unknown` or `multiple` and says why it has none."""
    model, budget = model_of(puzzle), options.budget
    enumerated = ask("enumerator", puzzle, 2, budget)
    answers = [enumerated]
    if not enumerated.finished and max(puzzle.width, puzzle.height) <= ENUMERATOR_MUST_AGREE_UP_TO:
        return _uncertified(puzzle, answers, "the enumerator ran out of budget")

    outcome, draft = prover.prove(model, budget)
    solved = answer_from(puzzle, "sat", sat.VERSION, outcome, 2)
    answers.append(solved)
    provable = solved.finished or enumerated.found > 1  # two solutions are their own proof
    lacks_second_opinion = not (enumerated.finished and solved.finished)
    if options.engine == "all" or (provable and lacks_second_opinion):
        answers.append(ask("cp", puzzle, 2, budget))
    require_agreement(puzzle, answers)
    if enumerated.packed != solved.packed and not _allows(model, as_model_solutions(puzzle, enumerated.packed), budget):
        raise disagreement(puzzle, answers)

    finished = [answer for answer in answers if answer.finished]
    if not provable or len(finished) < (3 if options.engine == "all" else 2):
        unfinished = " and ".join(answer.name for answer in answers if not answer.finished)
        return _uncertified(puzzle, answers, f"{unfinished} ran out of budget")
    result = result_from(puzzle, finished[0], answers)
    proof = _trimmed(puzzle, outcome.solutions, draft) if result.count < 2 else None
    certificate = documents.write(puzzle, result, proof, budget)
    try:
        documents.verified(certificate)  # the very bytes, as a stranger would
    except verifier.Refused as refusal:
        return _uncertified(puzzle, answers, f"its proof did not pass the checker ({refusal})")
    result.certificate = certificate
    compare_settings([result])
    return result


def _allows(model: Model, solutions: list[Solution], budget: int) -> bool:
    """Whether the encoder's model has no objection to solutions that another engine found."""
    if not model.helpers:
        return all(model.accepts(set(solution)) for solution in solutions)
    for solution in solutions:
        true = set(solution)
        values = [[variable if variable in true else -variable] for variable in range(1, model.answer_variables + 1)]
        if sat.solve(replace(model, clauses=[*model.clauses, *values]), 1, budget).exhausted:
            return False
    return True


def _trimmed(puzzle: Puzzle, solutions: list[Solution], draft: bytes) -> bytes:
    rules = verifier.rules_of(puzzle.to_json())
    for solution in solutions:
        rules.clauses.append(verifier.clause_against(rules, set(solution)))
    return proofs.trim(rules, draft)


def _uncertified(puzzle: Puzzle, answers: list[Answer], cause: str) -> Result:
    """`unknown`, unless two solutions are in hand."""
    best = max(answers, key=lambda answer: answer.found)
    result = result_from(puzzle, best._replace(stop=BUDGET), answers)
    result.notes = (f"not certified: {cause}",)
    return result
