"""Certify: a checked proof, and a second engine's agreement."""

from starcert_checkers import proofs, verifier
from starcert_encoders import prover, sat
from starcert_puzzles.puzzle import Puzzle

from ..api.options import CertifyOptions
from ..api.results import BUDGET, Result
from ..certificates import documents as certificates
from ..families import model_of
from .check import compare_readings
from .engines import Answer, answer_from, ask, cells_in, disagreement, require_agreement, result_from

ENUMERATOR_MUST_AGREE_UP_TO = 12


def certify(puzzle: Puzzle, options: CertifyOptions) -> Result:
    model, budget = model_of(puzzle), options.budget
    enumerated = ask("enumerator", puzzle, 2, budget)
    answers = [enumerated]
    if not enumerated.finished and max(puzzle.width, puzzle.height) <= ENUMERATOR_MUST_AGREE_UP_TO:
        return _uncertified(puzzle, answers, "the enumerator ran out of budget")

    outcome, draft = prover.prove(model, budget)
    solved = answer_from(puzzle, "sat", sat.VERSION, outcome, 2)
    answers.append(solved)
    provable = solved.finished or enumerated.count > 1
    if options.engine == "all" or (provable and not (enumerated.finished and solved.finished)):
        answers.append(ask("cp", puzzle, 2, budget))
    require_agreement(puzzle, answers)
    unseen = cells_in(puzzle, enumerated.packed) if enumerated.packed != solved.packed else []
    if not all(model.accepts(set(solution)) for solution in unseen):
        raise disagreement(puzzle, answers)

    finished = [answer for answer in answers if answer.finished]
    if not provable or len(finished) < (3 if options.engine == "all" else 2):
        short = " and ".join(answer.name for answer in answers if not answer.finished)
        return _uncertified(puzzle, answers, f"{short} ran out of budget")
    result = result_from(puzzle, finished[0], answers)
    proof = None
    if result.count < 2:
        rules = verifier.rules_of(puzzle.to_json())
        rules.clauses.extend(verifier.clause_against(rules, set(solution)) for solution in outcome.solutions)
        proof = proofs.trim(rules, draft)
    certificate = certificates.write(puzzle, result, proof, budget)
    try:
        certificates.verified(certificate)  # the very bytes, as a stranger would
    except verifier.Refused as refusal:
        return _uncertified(puzzle, answers, f"its proof did not pass the checker ({refusal})")
    result.certificate = certificate
    compare_readings([result])
    return result


def _uncertified(puzzle: Puzzle, answers: list[Answer], cause: str) -> Result:
    """`unknown`, unless two solutions are in hand."""
    result = result_from(puzzle, max(answers, key=lambda answer: answer.count)._replace(stop=BUDGET), answers)
    result.notes = (f"not certified: {cause}",)
    return result
