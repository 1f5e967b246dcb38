"""Learning and counting for any stated puzzle: what comes after plain backtracking, and where its proofs come from."""

from starcert_checkers import general, proofs, verifier
from starcert_checkers.general import Reading, reading_of
from starcert_puzzles.general.puzzle import StatedPuzzle
from starcert_puzzles.searching import BUDGET, EXHAUSTED, Found

from ..api.errors import Incomplete
from ..api.options import DEFAULT_BUDGET

_CONFLICTS_BEFORE_COUNTING = 5_000
_MOST_LITERALS_TO_COUNT = 200_000  # a larger linear program takes too long


def search(puzzle: StatedPuzzle, cap: int, keep: int, budget: int, with_proof: bool) -> tuple[Found, bytes]:
    """Up to `cap` solutions. If it shows that there are fewer than two, `with_proof` also gives the proof."""
    reading = reading_of(puzzle)
    found, proof = reading.learn(cap, keep, min(budget, _CONFLICTS_BEFORE_COUNTING), with_proof)
    count, spent, stop, packed = found
    if stop != BUDGET or spent >= budget:
        return found, proof
    if count < 2 and (proof := _proof_by_counting(reading, packed)):
        return (count, spent, EXHAUSTED, packed), proof
    (more, nodes, stop, others), proof = reading.learn(cap, keep, budget - spent, with_proof)
    if stop == BUDGET and more < count:
        return (count, spent + nodes, stop, packed), b""
    return (more, spent + nodes, stop, others), proof


def _proof_by_counting(reading: Reading, found: bytes) -> bytes:
    """A checked proof of one counting step that there is no other solution, or else nothing."""
    from starcert_encoders.contradiction import Inequality, find_contradiction

    rules = reading.without(found)
    counts = [*rules.counts, *map(verifier.as_count, rules.clauses)]
    if not rules.counts or sum(len(count.literals) for count in counts) > _MOST_LITERALS_TO_COUNT:
        return b""
    multipliers = find_contradiction(
        [Inequality(verifier.terms_of(count), count.most, count.exact) for count in counts]
    )
    if not multipliers:
        return b""
    proof = f"c {' '.join(f'{rule} {multiplier}' for rule, multiplier in multipliers.items())}\nl\n".encode()
    try:
        proofs.check_proof(rules, proof)
    except verifier.Refused:  # its numbers are too large for the format
        return b""
    return proof


def witness(puzzle: StatedPuzzle, solution: int, budget: int = DEFAULT_BUDGET) -> str | None:
    """Every variable's value in the checkers' reading, or None if this is no solution."""
    try:
        return reading_of(puzzle).witness(solution, budget)
    except general.Undecided:
        raise Incomplete("the budget ran out on whether the helpers can complete a solution") from None
