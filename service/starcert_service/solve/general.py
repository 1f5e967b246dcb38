"""Learning and counting for any puzzle: what comes after plain backtracking, and where its proofs come from."""

from starcert_checkers import general, proofs, verifier
from starcert_checkers.general import Reading, reading_of
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.searching import BUDGET, EXHAUSTED, Found

from ..api.errors import Incomplete
from ..api.options import DEFAULT_BUDGET
from ..families import FAMILIES

_MOST_LITERALS_TO_COUNT = 200_000  # a larger linear program takes too long


def search(puzzle: Puzzle, cap: int, keep: int, budget: int, with_proof: bool) -> tuple[Found, bytes, bool]:
    """Up to `cap` solutions, any proof that there are fewer than two, and whether that is a single counting step."""
    reading = reading_of(puzzle)
    first_turn = min(budget, FAMILIES[puzzle.family].conflicts_before_counting or budget)
    found, proof = reading.learn(cap, keep, first_turn, with_proof)
    count, spent, stop, packed = found
    if stop != BUDGET or spent >= budget:
        return found, proof, False
    if count < 2 and (proof := _proof_by_counting(reading, packed)):
        return (count, spent, EXHAUSTED, packed), proof, True
    (more, nodes, stop, others), proof = reading.learn(cap, keep, budget - spent, with_proof)
    if stop == BUDGET and more < count:
        return (count, spent + nodes, stop, packed), b"", False
    return (more, spent + nodes, stop, others), proof, False


def _proof_by_counting(reading: Reading, found: bytes) -> bytes:
    """A checked proof of one counting step that there is no other solution, or else nothing."""
    from starcert_encoders.counting import Inequality, find_count

    rules = reading.without(found)
    counts = [*rules.counts, *map(verifier.as_count, rules.clauses)]
    if not rules.counts or sum(len(count.literals) for count in counts) > _MOST_LITERALS_TO_COUNT:
        return b""
    inequalities = [Inequality(verifier.terms_of(count), count.most, count.exact) for count in counts]
    step = find_count(inequalities, only_impossible=True)
    if not step:
        return b""
    proof = f"c {' '.join(f'{rule} {multiplier}' for rule, multiplier in step.multipliers.items())}\nl\n".encode()
    try:
        proofs.check_proof(rules, proof)
    except verifier.Refused:  # its numbers are too large for the format
        return b""
    return proof


def witness(puzzle: Puzzle, solution: int, budget: int = DEFAULT_BUDGET) -> str | None:
    """Every variable's value in the checkers' reading, or None if this is no solution."""
    try:
        return reading_of(puzzle).witness(solution, budget)
    except general.Undecided:
        raise Incomplete("the budget ran out on whether the helpers can complete a solution") from None
