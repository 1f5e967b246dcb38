"""Issuing, exporting, signing and storing."""

import json
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import dratify
import pytest
import second_verifier
from hypothesis import given
from servers import eventually
from support import (
    AMBIGUOUS,
    BOOK,
    DEMO,
    IMPOSSIBLE,
    MENDED,
    SOUND,
    SQUARES,
    TANGO,
    brute_force,
    cli,
    empty,
    generated,
    load_fault,
    puzzles,
    replace_enumerator,
    trap,
    verdict_for,
)

import starcert
from starcert import StarBattle
from starcert_checkers import general, verifier
from starcert_encoders import prover
from starcert_encoders.families import star_battle
from starcert_puzzles.searching import BUDGET
from starcert_service.certificates.signing import Signer


def step_kinds(result):
    """The letter of each step of the proof: "l" is a lemma, "c" a count and "f" forgets a step."""
    steps = verifier.proof_of(json.loads(result.certificate)).decode().splitlines()
    return [step[0] for step in steps]


def passes_everywhere(certificate):
    return starcert.verify(certificate).valid and verifier.verify(certificate) and second_verifier.verify(certificate)


@pytest.mark.native
@given(puzzles)
def test_every_small_puzzle_gets_a_true_certificate_that_three_checkers_accept(puzzle):
    result = starcert.certify(puzzle)
    assert result.verdict == verdict_for(brute_force(puzzle))
    assert passes_everywhere(result.certificate)
    assert starcert.verify(result, puzzle=puzzle).verdict == result.verdict


def test_issuing_again_gives_the_same_bytes_anywhere(client):
    book = [*starcert.read(BOOK), *starcert.read(TANGO), AMBIGUOUS, IMPOSSIBLE, starcert.Invalid("no good")]
    assert client.certify_many(book, workers=2) == starcert.certify_many(book)
    assert client.verify(client.certify(SOUND)) == starcert.verify(starcert.certify(SOUND))


def test_all_three_engines(client):
    engines = client.certify(SOUND, engine="all").certificate.to_json()["engines"]
    assert [(it["name"], it["verdict"]) for it in engines] == [
        ("enumerator", "unique"),
        ("sat", "unique"),
        ("cp", "unique"),
    ]


def test_a_spent_budget_gives_no_certificate_and_no_unique(client):
    puzzle = max(generated(6, 10, 2, 1), key=lambda it: starcert.check(it, engine="sat").nodes)
    for budget in (1, starcert.check(puzzle).nodes + 1):
        result = client.certify(puzzle, budget=budget)
        assert result.verdict == "unknown"
        assert result.certificate is None
        assert "ran out of budget" in result.warnings[0]


def test_above_twelve_cp_sat_may_be_the_second_engine(monkeypatch):
    large = generated(1, 13, 1, 2)[0]
    small = generated(1, 12, 1, 2)[0]
    gave_up = (0, 5, BUDGET, b"")  # no solutions after 5 nodes
    replace_enumerator(monkeypatch, "star_battle", lambda *_: [gave_up])
    monkeypatch.setattr(general.Reading, "can_learn", False)
    assert [run.verdict for run in starcert.certify(large).engines] == ["unknown", "unique", "unique"]
    assert starcert.certify(large).certificate
    assert starcert.certify(small).verdict == "unknown"


@pytest.mark.native
@pytest.mark.parametrize("puzzle", [trap(16, 1), trap(18, 2)], ids=StarBattle.describe)
def test_a_counting_trap_is_proved_by_counting(puzzle):
    result = starcert.certify(puzzle)
    assert result.verdict == "none"
    assert step_kinds(result).count("c") == 1
    assert passes_everywhere(result.certificate)


def test_a_puzzle_that_is_unique_only_through_a_count():
    """Region 0 has one cell in the bottom half. A star there forces the other regions' stars one after
    another. Without it, the top half holds one region too many."""
    size = 30
    chance = random.Random(1)
    stars = [cell for cell, it in enumerate(starcert.sample(empty(size), 1)[0]) if it == "x"]
    stars = [stars[-1], *chance.sample(stars[:-1], size - 1)]
    middle = size * size // 2
    lies_on_top = [region == 0 or star < middle for region, star in enumerate(stars)]

    def share_a_line(a, b):
        return a // size == b // size or a % size == b % size

    board = []
    for cell in range(size * size):
        if cell in stars:
            board.append(stars.index(cell))
            continue
        # The cell goes to region 0, or to a region whose turn comes after a star has ruled the cell out.
        closed_by = min(region for region, star in enumerate(stars) if share_a_line(cell, star))
        regions = [0, *range(closed_by + 1, size)]
        in_this_half = [region for region in regions if lies_on_top[region] == (cell < middle)]
        board.append(chance.choice(in_this_half or ["*"]))
    puzzle = StarBattle(board, 1)
    assert starcert.check(puzzle, engine="sat", budget=20_000).verdict == "unknown"
    result = starcert.certify(puzzle)
    assert result.verdict == "unique"
    assert "c" in step_kinds(result)
    assert verifier.verify(result.certificate)


def test_the_band_bounds_are_counting_steps_too(monkeypatch):
    monkeypatch.setattr(prover, "SEARCH_ALONE", 0)
    for puzzle in generated(2, 13, 3, 1) + generated(3, 10, 2, 1):
        result = starcert.certify(puzzle)
        assert result.solution == puzzle.answer
        assert verifier.verify(result.certificate)
    assert "c" in step_kinds(starcert.certify(generated(2, 13, 3, 1)[0]))


@given(puzzles)
def test_counting_and_probing_give_sound_proofs_of_any_puzzle(puzzle):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prover, "SEARCH_ALONE", 0)
        patch.setattr(prover, "BEFORE_PROBING_WITH_COUNTS", 0)
        result = starcert.certify(puzzle)
    assert result.verdict == verdict_for(brute_force(puzzle))
    assert passes_everywhere(result.certificate)


@pytest.mark.native
def test_a_long_proof_is_trimmed_and_forgets():
    (puzzle,) = generated(1, 14, 3, 1)
    result = starcert.certify(puzzle)
    kinds = step_kinds(result)
    assert kinds.count("l") < result.engines[1].nodes
    assert "f" in kinds
    assert verifier.verify(result.certificate)


SABOTAGE = {
    "a region is dropped": (MENDED, lambda model: replace(model, units=model.units[:8])),
    "stars may touch": (SOUND, lambda model: replace(model, blocks=())),
    "one of two solutions is forbidden": (SQUARES, lambda model: replace(model, clauses=[[-2]])),
    "the only solution is forbidden": (MENDED, lambda model: replace(model, clauses=[[-2]])),
    "some of many solutions are forbidden": (empty(6), lambda model: replace(model, clauses=[[-1]])),
    "an impossible puzzle loses a board": (IMPOSSIBLE, lambda model: replace(model, units=model.units[:21])),
}


@pytest.mark.parametrize("fault", SABOTAGE)
def test_a_sabotaged_encoder_gets_no_certificate(monkeypatch, fault, here):
    puzzle, spoil = SABOTAGE[fault]
    honest = star_battle.model
    monkeypatch.setattr(star_battle, "model", lambda it: spoil(honest(it)))
    with pytest.raises(starcert.EngineDisagreement) as caught:
        starcert.certify(puzzle)
    assert caught.value.puzzle == puzzle.to_json()
    assert {answer["name"] for answer in caught.value.answers} == {"enumerator", "sat"}
    starcert.write("one.csv", [puzzle])
    assert cli("certify", "one.csv", "--out", "out").status == 4
    assert os.listdir("out") == []


def test_engines_that_agree_are_not_enough_without_a_proof(monkeypatch):
    honest = prover.prove

    def without_the_proof(model, budget):
        outcome, _ = honest(model, budget)
        return outcome, b""

    monkeypatch.setattr(prover, "prove", without_the_proof)
    honest_learning = general.Reading.learn
    monkeypatch.setattr(general.Reading, "learn", lambda *arguments: (honest_learning(*arguments)[0], b"l\n"))
    result = starcert.certify(SOUND)
    assert result.verdict == "unknown"
    assert result.certificate is None
    assert "the lemma does not follow" in result.warnings[0]


def test_the_plain_verifier_runs_alone(here):
    shutil.copy(verifier.__file__, "verifier.py")
    starcert.certify(SOUND).certificate.save("good.json")
    Path("bad.json").write_text(Path("good.json").read_text().replace('"stars": 1', '"stars": 2'))
    ran = subprocess.run(
        [sys.executable, "-I", "-S", "verifier.py", "good.json", "bad.json"], capture_output=True, text=True
    )
    good, bad = ran.stdout.splitlines()
    assert ran.returncode == 1
    assert "valid: the verdict is unique" in good
    assert "NOT VALID" in bad


def drat_accepts(stem):
    formula = dratify.parse_dimacs(Path(f"{stem}.cnf").read_text())
    return dratify.check_proof(formula, Path(f"{stem}.drat").read_text()).ok


def test_exported_proofs_pass_another_checker(here):
    some = [SOUND, IMPOSSIBLE, generated(6, 10, 2, 1)[0], MENDED.with_stars(9), *starcert.read(TANGO)[2:]]
    for number, puzzle in enumerate(some):
        starcert.certify(puzzle).certificate.save(f"{number}.json")
        assert cli("verify", f"{number}.json", "--export", "out", "--expect", "any").status == 0
        assert drat_accepts(f"out/{number}")
    Path("out/0.drat").write_text("0\n")
    assert not drat_accepts("out/0")


def test_what_cannot_be_exported_says_so(here):
    starcert.certify(trap(24, 1)).certificate.save("trap.json")
    ran = cli("verify", "trap.json", "--export", "out")
    assert "can't be exported: its proof needs counting steps" in ran.err
    assert not os.path.exists("out")


def test_verify_ties_a_certificate_to_the_readers_puzzle(here):
    cheat = AMBIGUOUS.with_givens(AMBIGUOUS.answer)
    starcert.certify(cheat).certificate.save("cheat.json")
    alone = cli("verify", "cheat.json")
    tied = cli("verify", "cheat.json", "--puzzle", DEMO, "--name", "ambiguous")
    assert alone.status == 0
    assert "49 givens" in alone.out
    assert "(★)" in alone.out
    assert tied.status == 1
    assert "differ in their givens" in tied.out
    assert cli("verify", "cheat.json", "--expect", "none").status == 1
    assert cli("verify", "absent.json").status == 2


def test_signatures(client, here):
    assert cli("keygen", "ours").status == 0
    assert cli("keygen", "theirs").status == 0
    assert os.stat("ours").st_mode & 0o077 == 0  # only its owner has access
    assert cli("keygen", "ours").status == 2
    signed = client.certify(SOUND, sign_key="ours").certificate
    unsigned = client.certify(SOUND).certificate
    assert client.verify(signed, trust=["theirs.pub", "ours.pub"]).signed_by
    assert passes_everywhere(signed)
    assert client.verify(signed, trust="theirs.pub").reason == "it is not signed by a trusted key"
    assert client.verify(unsigned, trust="ours.pub").reason == "it is not signed"
    another = json.loads(client.certify(MENDED, sign_key="ours").certificate)
    swapped = json.loads(signed) | {"payload": another["payload"]}
    assert not client.verify(swapped, trust="ours.pub")
    with pytest.raises(starcert.InvalidArgument, match="not an Ed25519 public key"):
        client.verify(signed, trust="ours")


def test_two_solutions_need_no_second_search():
    result = starcert.certify(load_fault("slow_to_certify"))
    assert result.verdict == "multiple"
    assert passes_everywhere(result.certificate)
    assert result.engines[-1][::3] == ("sat", 0)


def test_what_has_no_short_proof_is_given_up_soon():
    result = starcert.certify(load_fault("too_few_patterns"))
    assert (result.verdict, result.certificate) == ("unknown", None)
    assert "the search says none" in result.warnings[0]
    assert result.nodes < 50_000


def test_an_envelope_from_other_dsse_tools(here):
    def url_safe(text):
        return text.replace("+", "-").replace("/", "_").rstrip("=")

    starcert.keygen("key")
    payload = starcert.certify(SOUND).certificate.replace(b'"1 (', b'"???>>>???>>> (')
    envelope = json.loads(Signer("key").sign(payload))
    (ours,) = envelope["signatures"]
    assert url_safe(envelope["payload"]) != envelope["payload"].rstrip("=")
    envelope["payload"] = url_safe(envelope["payload"])
    envelope["signatures"] = [{"sig": "_-_-"}, {"sig": "not base64"}, {"sig": url_safe(ours["sig"]), "note": 1}]
    envelope["comment"] = "from elsewhere"
    assert passes_everywhere(json.dumps(envelope).encode())
    assert starcert.verify(envelope | {"time": -1.5}, trust="key.pub").signed_by
    assert "a certificate's keys" in starcert.verify(envelope | {"verdict": "none"}).reason


def test_a_signature_does_not_replace_the_proof(here):
    starcert.keygen("key")
    lie = starcert.certify(SOUND).certificate.to_json() | {"verdict": "none", "solutions": []}
    assert "step" in starcert.verify(Signer("key").sign(json.dumps(lie).encode()), trust="key.pub").reason


def stored(path):
    """How many certificates the store holds."""
    with closing(sqlite3.connect(path, timeout=30)) as db:
        return db.execute("SELECT count(*) FROM certificates").fetchone()[0]


def test_the_store_answers_again_without_solving(here, monkeypatch):
    first = starcert.certify_many([SOUND, AMBIGUOUS, *starcert.read(TANGO)], store="s.db")
    monkeypatch.setattr(prover, "prove", None)
    assert starcert.certify_many([SOUND, AMBIGUOUS, *starcert.read(TANGO)], store="s.db") == first
    relabelled = SOUND.with_boards(board.lower() for board in SOUND.boards)
    assert starcert.verify(starcert.certify(relabelled, store="s.db")).puzzle == relabelled


def test_the_store_serves_nothing_weaker_than_was_asked(here):
    assert starcert.certify(SOUND, budget=1, store="s.db").verdict == "unknown"
    assert len(starcert.certify(SOUND, store="s.db").engines) == 2
    assert len(starcert.certify(SOUND, engine="all", store="s.db").engines) == 3
    assert starcert.certify(SOUND.with_stars(2), store="s.db").verdict == "none"


def rewrite(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement, values)


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database at all" * 100),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 8192),
        lambda path: rewrite(path, "PRAGMA user_version = 99"),
        lambda path: rewrite(path, "PRAGMA application_id = 0"),
        lambda path: rewrite(path, "UPDATE certificates SET certificate = ?", b"{}"),
        lambda path: rewrite(
            path, "UPDATE certificates SET certificate = ?", bytes(starcert.certify(MENDED).certificate)
        ),
    ],
)
def test_a_damaged_store_is_an_error_and_is_left_untouched(here, damage):
    starcert.certify_many(starcert.read(DEMO), store="s.db")
    damage(here / "s.db")
    before = (here / "s.db").read_bytes()
    ran = cli("certify", DEMO, "--out", "out", "--store", "s.db")
    assert ran.status == 2
    assert "s.db" in ran.err
    assert (here / "s.db").read_bytes() == before


def test_the_store_survives_kill_9_and_two_processes(here):
    starcert.write("book.csv", generated(600, 6, 1, 2))
    certify = [sys.executable, "-m", "starcert", "certify", "book.csv", "--store", "s.db", "--json", "--workers", "1"]
    starcert.certify(MENDED, store="s.db")
    with subprocess.Popen([*certify, "--out", "killed"], stdout=subprocess.DEVNULL) as doomed:
        eventually(lambda: stored("s.db") > 5)
        doomed.kill()
    total = 600 + 1  # the book, and MENDED
    assert stored("s.db") < total
    both = [subprocess.Popen([*certify, "--out", out], stdout=subprocess.DEVNULL) for out in ("a", "b")]
    assert [process.wait() for process in both] == [0, 0]
    assert stored("s.db") == total
