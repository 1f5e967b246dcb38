"""The learning enumerator against a brute force and the plain search, with every proof checked."""

import random

import pytest
import second_verifier
from hypothesis import given
from hypothesis import strategies as st
from support import SHAPES, brute_force, chances, generated, load_fault, random_star_battle, random_takuzu, with_cell

import starcert
from starcert_checkers import general, proofs, verifier
from starcert_puzzles.bits import members_of, unpack
from starcert_puzzles.searching import EXHAUSTED

pytestmark = [pytest.mark.native, pytest.mark.skipif(general._native is None, reason="it exists only in C++")]


def proved_solutions(puzzle, cap, check=proofs.check_proof):
    """Up to `cap` solutions. If they are all, the proof of that has been checked."""
    (_, _, stop, packed), proof = general.Reading(puzzle).learn(cap, cap, 10**6, True)
    found = unpack(packed, puzzle.packed_size)
    if stop == EXHAUSTED:
        rules = verifier.rules_of(puzzle.to_json())
        rules.clauses.extend([verifier.clause_against(rules, {at + 1 for at in members_of(bits)}) for bits in found])
        check(rules, proof)
    return sorted(map(puzzle.to_text, found))


@given(chances, st.sampled_from(SHAPES))
def test_star_battles_against_the_brute_force(chance, shape):
    puzzle = random_star_battle(chance, *shape)
    assert proved_solutions(puzzle, 10**4, verifier.check_proof) == sorted(brute_force(puzzle))


@given(chances, st.sampled_from([(2, 2), (4, 4), (4, 6), (6, 4), (6, 6)]))
def test_takuzus_against_the_brute_force(chance, shape):
    puzzle = random_takuzu(chance, *shape)
    assert proved_solutions(puzzle, 10**5) == sorted(brute_force(puzzle))


@pytest.mark.lengthy
@pytest.mark.parametrize("shape", [(10, 2, 1), (11, 2, 2), (13, 3, 1), (14, 3, 1)])
def test_larger_boards_and_their_near_misses_against_plain_search(shape):
    chance = random.Random(1)
    for sound in generated(2, *shape):
        assert second_verifier.verify(starcert.certify(sound).certificate)
        for _ in range(12):
            board = sound.boards[0]
            changed = with_cell(board, chance.randrange(len(board)), chance.choice(board))
            puzzle = sound.with_boards([changed, *sound.boards[1:]])
            plain = starcert.check(puzzle, engine="enumerator", max_solutions=300)
            if plain.complete:
                assert proved_solutions(puzzle, 301) == sorted(plain.solutions)


def test_a_proof_changes_nothing_about_the_search():
    (puzzle,) = generated(1, 14, 3, 1)
    reading = general.Reading(puzzle)
    assert reading.learn(2, 2, 10**6, True)[0] == reading.learn(2, 2, 10**6, False)[0]


def test_auto_hands_a_long_search_over_whatever_else_is_in_the_batch():
    large, small = load_fault("slow_to_certify"), generated(1, 10, 2, 1)[0]
    alone = starcert.check(large)
    assert (alone.verdict, alone.engines[0].version) == ("multiple", general.VERSION)
    assert starcert.check_many([small, large, small]) == [starcert.check(small), alone, starcert.check(small)]
