"""Certify: a checked proof, and a second engine's agreement."""

from starcert_checkers import proofs, verifier
from starcert_encoders import prover, sat
from starcert_encoders.model import Solution
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET

from ..api.options import CertifyOptions
from ..api.results import Result
from ..certificates import documents
from ..families import model_of
from .check import compare_settings
from .engines import (
    Answer,
    answer_from,
    as_model_solutions,
    ask,
    ask_learner,
    disagreement,
    one_for_each_engine,
    require_agreement,
    result_from,
)

# Nodes of plain search on a puzzle that is not small: enough for an easy one, or one that counting settles.
_GLANCE = 50

# If plain search has decided a puzzle, learning takes few times its nodes, or else the puzzle needs another argument.
_CONFLICTS_PER_NODE = 50
_LEAST_CONFLICTS = 5_000
_LEAST_CONFLICTS_WITHOUT_COUNTING = 20_000


class _Certifying:
    """The engines' answers about one puzzle, and a proof once there is one."""

    def __init__(self, puzzle: Puzzle, budget: int) -> None:
        self.puzzle = puzzle
        self.budget = budget
        self.model = model_of(puzzle)
        self.answers: list[Answer] = []
        self.proof: bytes | None = None
        self.has_asked_sat = False
        self.needed_counting = False  # which CP-SAT's linear program sees at once, and SAT never does

    @property
    def best(self) -> Answer:
        """The first answer that is finished, or else the one with the most solutions."""
        return max(self.answers, key=lambda answer: (answer.finished, answer.found))

    @property
    def is_proved(self) -> bool:
        return self.proof is not None or self.best.found > 1  # two solutions are their own proof

    @property
    def agreeing(self) -> set[str]:
        return {answer.name for answer in self.answers if answer.finished}

    def _budget_for_proof(self, least: int) -> int:
        if not self.best.finished:
            return self.budget
        return min(self.budget, max(least, _CONFLICTS_PER_NODE * self.best.nodes))

    def prove_by_learning(self) -> None:
        if learnt := ask_learner(self.puzzle, self._budget_for_proof(_LEAST_CONFLICTS), with_proof=True):
            self.proof = learnt.proof or None
            self.needed_counting = learnt.is_by_counting
            self.answers.append(learnt.answer)

    def prove_by_sat(self) -> None:
        """With linear programs to find counting steps. Those need blocks."""
        budget = self.budget if self.model.blocks else self._budget_for_proof(_LEAST_CONFLICTS_WITHOUT_COUNTING)
        outcome, draft = prover.prove(self.model, budget)
        self.answers.append(answer_from(self.puzzle, "sat", sat.VERSION, outcome, 2))
        if outcome.exhausted:
            self.proof = trimmed(self.puzzle, outcome.solutions, draft)

    def confirm_with(self, engine: str) -> None:
        """The solver takes the solutions in hand, which its model must allow, and looks for another."""
        self.has_asked_sat |= engine == "sat"
        self.answers.append(ask(engine, self.puzzle, 2, self.budget, self.best.packed, self.model))

    def require_agreement(self) -> None:
        """The encoder's model must also have no objection to the solutions that another engine found."""
        require_agreement(self.puzzle, self.answers)
        solutions = as_model_solutions(self.puzzle, self.best.packed)
        if self.model.helpers:
            if solutions and not self.has_asked_sat:  # which tests those that it is given
                ask("sat", self.puzzle, len(solutions), self.budget, self.best.packed, self.model)
        elif not all(self.model.accepts(set(solution)) for solution in solutions):
            enumerated = [answer for answer in self.answers if answer.name == "enumerator"]
            raise disagreement(self.puzzle, [*enumerated, ask("sat", self.puzzle, 2, self.budget)])


def certify(puzzle: Puzzle, options: CertifyOptions) -> Result:
    """A result with a certificate, or else one that is `unknown` or `multiple` and says why it has none."""
    work = _Certifying(puzzle, options.budget)
    is_small = puzzle.is_small
    work.answers.append(ask("enumerator", puzzle, 2, work.budget if is_small else min(work.budget, _GLANCE)))
    if is_small and not work.best.finished:
        return _uncertified(puzzle, work.answers, "the enumerator ran out of budget")
    if not work.is_proved:
        work.prove_by_learning()
    if not work.best.finished:
        work.answers.append(ask("enumerator", puzzle, 2, work.budget))
    if not work.is_proved and not work.model.helpers:  # only then do the encoders number as the verifier does
        work.prove_by_sat()

    required = 3 if options.engine == "all" else 2
    for engine in ("cp", "sat") if work.needed_counting else ("sat", "cp"):
        if work.is_proved and len(work.agreeing) < required and engine not in work.agreeing:
            work.confirm_with(engine)
    work.require_agreement()
    answers = one_for_each_engine(work.answers)
    if not work.is_proved or len(work.agreeing) < required:
        unfinished = " and ".join(answer.name for answer in answers if not answer.finished)
        if work.best.finished and not work.is_proved:
            verdict = work.best.run.verdict
            return _uncertified(puzzle, answers, f"the search says {verdict}, but the proof ran out of budget")
        return _uncertified(puzzle, answers, f"{unfinished} ran out of budget")

    result = result_from(puzzle, work.best, answers)
    certificate = documents.write(puzzle, result, work.proof if result.count < 2 else None, work.budget)
    try:
        documents.verified(certificate)  # the very bytes, as a stranger would
    except verifier.Refused as refusal:
        return _uncertified(puzzle, answers, f"its proof did not pass the checker ({refusal})")
    result.certificate = certificate
    compare_settings([result])
    return result


def trimmed(puzzle: Puzzle, solutions: list[Solution], draft: bytes) -> bytes:
    """A proof from the steps of a draft that its contradiction needs."""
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
