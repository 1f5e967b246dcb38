"""No change that makes a claim false gets past any of the three checkers, and no junk hurts them."""

import base64
import json
import tracemalloc
import zlib

import pytest
import second_verifier
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    AMBIGUOUS,
    IMPOSSIBLE,
    MENDED,
    SOUND,
    SQUARES,
    TANGO,
    brute_force,
    chances,
    generated,
    puzzles,
    trap,
    with_cell,
)

import starcert
from starcert import Takuzu
from starcert_checkers import proofs, verifier

pytestmark = pytest.mark.native


def document(puzzle, **options):
    """The puzzle's honest certificate, as JSON."""
    return starcert.certify(puzzle, **options).certificate.to_json()


def proof(text):
    """Proof steps, encoded as a certificate holds them."""
    return base64.b64encode(zlib.compress(text.encode("latin-1"))).decode()


def about(puzzle):
    """The forger works out the digest afresh."""
    return {"puzzle": puzzle.to_json(), "digest": puzzle.digest}


def refusal(forged):
    """Asserts that all three checkers refuse the certificate, and returns the reason."""
    data = forged if isinstance(forged, bytes) else json.dumps(forged).encode()
    outcome = starcert.verify(data)
    with pytest.raises(verifier.Refused) as plain:
        verifier.verify(data)
    assert outcome.valid is False
    assert outcome.verdict is None
    assert second_verifier.verify(data) is False
    assert outcome.reason == str(plain.value)
    return outcome.reason


GOOD = document(SOUND)
TWO = document(SQUARES)
TRAP = document(trap(16, 1))
LINES = verifier.proof_of(GOOD).decode().splitlines(keepends=True)
TRAP_LINES = verifier.proof_of(TRAP).decode()
CLAIM = document(MENDED) | about(SQUARES)  # that the four squares have only one solution
DISTINCT = Takuzu("01.. 10.. .... ....", distinct_lines=True)


def claiming_none(puzzle, steps):
    return GOOD | about(puzzle) | {"verdict": "none", "solutions": [], "proof": proof(steps)}


# Each forgery, and a part of the reason for which it must be refused.
FORGERIES = {
    "a neighbour's proof": (CLAIM, "does not follow"),
    "another board, the digest kept": (GOOD | {"puzzle": AMBIGUOUS.to_json()}, "digest"),
    "another star count": (GOOD | about(SOUND.with_stars(2)), "breaks rule 1"),
    "another board": (GOOD | about(SOUND.with_boards(SOUND.boards[:1])), "does not follow"),
    "another solution": (GOOD | {"solutions": [AMBIGUOUS.answer]}, "breaks rule"),
    "a solution on a void": (
        document(MENDED) | about(starcert.StarBattle("A*AA AAAA AAAA AAAA")),
        "breaks a clue or a rule",
    ),
    "unique called none": (GOOD | {"verdict": "none", "solutions": []}, "does not follow"),
    "none called unique": (
        document(IMPOSSIBLE) | {"verdict": "unique", "solutions": [IMPOSSIBLE.answer]},
        "breaks rule",
    ),
    "none, with a solution": (GOOD | {"verdict": "none"}, "number of solutions"),
    "unknown": (GOOD | {"verdict": "unknown"}, "verdict is not"),
    "one solution twice": (
        GOOD | {"verdict": "multiple", "solutions": GOOD["solutions"] * 2, "proof": None},
        "the same",
    ),
    "multiple called unique": (TWO | {"verdict": "unique", "solutions": TWO["solutions"][:1]}, "proof is missing"),
    "no proof": ({key: value for key, value in GOOD.items() if key != "proof"}, "missing or unknown keys"),
    "an empty proof": (GOOD | {"proof": proof("")}, "does not end in a contradiction"),
    "a truncated proof": (GOOD | {"proof": proof("".join(LINES[:-1]))}, "does not end in a contradiction"),
    "an unfinished line": (GOOD | {"proof": proof("".join(LINES)[:-1])}, "does not end in a contradiction"),
    "a truncated stream": (GOOD | {"proof": GOOD["proof"][:-8]}, "cut short"),
    "base64 with more padding": (GOOD | {"proof": GOOD["proof"] + "===="}, "not base64"),
    "an invented lemma": (CLAIM | {"proof": proof("l 2\nl\n")}, "step 1: the lemma does not follow"),
    "a cell off the grid": (CLAIM | {"proof": proof("l 17\nl\n")}, "that the puzzle lacks"),
    "a cell numbered 0": (CLAIM | {"proof": proof("l 0\nl\n")}, "not written as a step"),
    "a step that is no letter": (CLAIM | {"proof": proof("\xd1\nl\n")}, "not written as a step"),
    "an unknown step": (CLAIM | {"proof": proof("r 2\nl\n")}, "no known kind"),
    "a subtracted block": (CLAIM | {"proof": proof("c 14 -1\nl\n")}, "negative multiplier on a rule that is not exact"),
    "a wrong sign": (TRAP | {"proof": proof(TRAP_LINES.replace(" -", " "))}, "does not follow"),
    "a multiplier of 2**63": (CLAIM | {"proof": proof(f"c 1 {2**63}\nl\n")}, "not written as a step"),
    "a multiplier of 2**32 - 1": (CLAIM | {"proof": proof(f"c 14 {2**32 - 1}\nl\n")}, "not written as a step"),
    "the largest multipliers": (
        CLAIM | {"proof": proof(f"c {' '.join(f'{rule} 999999999' for rule in range(1, 22))}\nl\n")},
        "step 2",
    ),
    "a rule cited twice": (CLAIM | {"proof": proof("c 1 1 1 1\nl\n")}, "rising order"),
    "a rule that is not there": (CLAIM | {"proof": proof("c 22 1\nl\n")}, "must exist"),
    "a negative rule": (CLAIM | {"proof": proof("c -1 1\nl\n")}, "must exist"),
    "forgetting the future": (CLAIM | {"proof": proof("f 1\nl\n")}, "does not come before"),
    "distinct lines in Star Battle": (CLAIM | {"proof": proof("d 1 2 1\nl\n")}, "parallel lines"),
    "distinct lines that are not the rule": (
        claiming_none(DISTINCT.with_distinct_lines(False), "d 1 2 1 2\nl\n"),
        "parallel",
    ),
    "a line distinct from itself": (claiming_none(DISTINCT, "d 1 1 2 3\nl\n"), "parallel lines"),
    "a row distinct from a column": (claiming_none(DISTINCT, "d 1 5 2 3\nl\n"), "parallel lines"),
    "too few positions": (claiming_none(DISTINCT, "d 1 2 3\nl\n"), "half of a line"),
    "a position twice": (claiming_none(DISTINCT, "d 1 2 3 3\nl\n"), "half of a line"),
    "another version": (GOOD | {"version": 4}, "version is unknown"),
    "a version that is true": (GOOD | {"version": True}, "version is unknown"),
    "an unknown key": (GOOD | {"trust": "me"}, "unknown keys"),
    "an unknown rule": (GOOD | {"puzzle": GOOD["puzzle"] | {"diagonals": True}}, "unknown keys"),
    "a repeated key": (json.dumps(GOOD).replace("{", '{"verdict": "none", ', 1).encode(), "repeated"),
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_is_refused(name):
    forged, reason = FORGERIES[name]
    assert reason in refusal(forged)


def test_a_proof_that_cites_distinct_lines_fails_without_that_rule():
    puzzle = starcert.read(TANGO)[-1]
    honest = document(puzzle)
    assert b"d " in verifier.proof_of(honest)
    assert "parallel lines" in refusal(honest | about(puzzle.with_distinct_lines(False)))


def mutated(lines, chance, cells):
    """The proof with up to three steps inserted or replaced, and a contradiction claimed at the end."""
    lines = list(lines)
    for _ in range(chance.randrange(4)):
        at = chance.randrange(len(lines))
        words = lines[at].split()
        number = chance.choice([-1, 1]) * chance.randint(1, cells)
        rules = sorted(chance.sample(range(1, 30), 3))
        new_step = chance.choice(
            [
                f"l {number}",
                f"l {number} {-number}",
                f"l {number} {number}",
                " ".join([*words, str(number)]),
                " ".join(words[: max(1, len(words) - 1)]),
                "c " + " ".join(f"{rule} {chance.choice([-2, -1, 1, 3])}" for rule in rules),
                f"d {rules[0]} {rules[0] + 1} 1 3",
                f"f {chance.randint(1, at + 1)}",
                chance.choice(lines),
            ]
        )
        if chance.randrange(2):
            lines[at] = new_step
        else:
            lines.insert(at, new_step)
    return "".join(f"{line}\n" for line in [*lines, "l"])


@pytest.mark.lengthy
@settings(max_examples=max(200, settings.default.max_examples))
@given(puzzles, chances)
def test_no_mutation_makes_two_solutions_one_and_the_checkers_always_agree(puzzle, chance):
    """The starting point is a sound proof of the same puzzle with its other solutions ruled out by givens."""
    solutions = sorted(brute_force(puzzle))
    if not solutions:
        return
    neighbour = puzzle
    kept = solutions[0]
    while others := brute_force(neighbour) - {kept}:
        other = min(others)
        cell = next(cell for cell in range(puzzle.cells) if other[cell] != kept[cell])
        neighbour = neighbour.with_givens(with_cell(neighbour.givens or "?" * puzzle.cells, cell, kept[cell]))
    honest = document(neighbour)
    honest_steps = verifier.proof_of(honest).decode().splitlines()
    for _ in range(5):
        forged = honest | about(puzzle) | {"proof": proof(mutated(honest_steps, chance, puzzle.cells))}
        if starcert.verify(forged):
            assert neighbour == puzzle
            assert verifier.verify(json.dumps(forged).encode())
            assert second_verifier.verify(json.dumps(forged).encode())
        else:
            refusal(forged)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)


@settings(max_examples=max(300, settings.default.max_examples))
@given(st.sampled_from([GOOD, document(DISTINCT)]), st.data(), JUNK)
def test_junk_in_any_field_is_refused_without_an_exception(honest, data, junk):
    key = data.draw(st.sampled_from(sorted({*honest, *honest["puzzle"]} - {"budget", "engines"})))
    change = {key: junk}
    if key not in honest:  # it is one of the puzzle's keys
        change = {"puzzle": honest["puzzle"] | change}
    forged = honest | change
    if json.dumps(forged) != json.dumps(honest):
        refusal(forged)


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"",
        lambda: b"\xff\xfe\x00junk",
        lambda: b"[" * 9000,
        lambda: b'{"a":' * 5_000_000,
        lambda: b"[" + b"[]," * 5_000_000 + b"[]]",
        lambda: b'{"version": ' + b"9" * 5_000_000 + b"}",
        lambda: b'{"version": 1e999}',
        lambda: b" " * (64 * 2**20 + 1),
        lambda: json.dumps(GOOD | {"proof": proof("l 1" + " 1" * 10**7 + "\nl\n")}).encode(),
        lambda: json.dumps(GOOD | {"proof": base64.b64encode(zlib.compress(b"l 1\n" * 2**26, 1)).decode()}).encode(),
    ],
)
def test_bombs_are_refused_in_bounded_memory(make):
    data = make()
    tracemalloc.start()
    try:
        assert not starcert.verify(data)
        with pytest.raises(verifier.Refused):
            verifier.verify(data)
        _, peak_bytes = tracemalloc.get_traced_memory()
        assert peak_bytes < 200 * 2**20
    finally:
        tracemalloc.stop()


def test_a_small_proof_cannot_make_a_checker_keep_much():
    """Each of these steps is a sum over the whole grid."""
    rows = " ".join(f"{row} 1" for row in range(1, 33))
    forged = claiming_none(starcert.StarBattle("A" * 1024, 1), f"c {rows}\n" * 20_000 + "l\n")
    assert "work limit" in starcert.verify(forged).reason
    with pytest.raises(verifier.Refused, match="work limit"):
        verifier.verify(json.dumps(forged).encode())


def test_forgotten_steps_still_count_as_work():
    steps = "".join(f"c 1 1\nf {2 * at + 1}\n" for at in range(1000)) + "l -1 -2\n" * 1000
    with pytest.raises(verifier.Refused, match="work limit"):
        verifier.check_proof(verifier.rules_of(starcert.StarBattle("A" * 25).to_json()), steps.encode(), work=1_200_000)


def test_checking_has_a_work_limit(monkeypatch):
    honest = document(generated(6, 10, 2, 1)[0])
    padded = b"c 1 1\n" * 3000 + verifier.proof_of(honest)
    with pytest.raises(verifier.Refused, match="work limit"):
        verifier.check_proof(verifier.premises(honest), padded, work=10**5)
    assert starcert.verify(honest | {"proof": proof(padded.decode())})
    monkeypatch.setattr(proofs, "WORK_LIMIT", 10**6)
    assert "work limit" in starcert.verify(honest | {"proof": proof(padded.decode())}).reason
