"""Ctrl-C at any moment, and work on other threads that is no longer wanted."""

import os
import random
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from support import AMBIGUOUS, IMPOSSIBLE, SOUND, TANGO, costly_nodes, empty, load_fault, trap

import starcert
from starcert_checkers import proofs, verifier
from starcert_encoders import prover
from starcert_encoders.gluecard import Gluecard
from starcert_puzzles.stopping import Deadline, Stopped, stopping_at
from starcert_service.families import model_of

INTERRUPTS = int(os.environ.get("STARCERT_INTERRUPTS", 150))
ENDLESS = {"max_solutions": 10**12, "count_only": True, "budget": 10**12}


@contextmanager
def interrupt_after(seconds):
    timer = threading.Timer(seconds, os.kill, (os.getpid(), signal.SIGINT))
    with suppress(KeyboardInterrupt):
        timer.start()
        yield
        timer.join()
        time.sleep(5)
        raise AssertionError("the interrupt was lost")
    timer.join()


def interrupt_at_random():
    """What a notebook does. Every result that comes back must still be right."""
    chance = random.Random(1)
    puzzles = [SOUND, AMBIGUOUS, IMPOSSIBLE, trap(8, 1), *starcert.read(TANGO)[:2]]
    calls = [
        lambda puzzle: starcert.certify(puzzle).certificate,
        lambda puzzle: starcert.check(puzzle, engine="sat").to_json(),
        lambda puzzle: prover.prove(model_of(puzzle), 40),
        lambda puzzle: starcert.check_many([puzzle] * 40, workers=2),
    ]
    cases = [(call, puzzle, call(puzzle)) for call in calls for puzzle in puzzles]
    presses = []

    def press_ctrl_c(*_):
        presses.append(1)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGALRM, press_ctrl_c)
    for _ in range(INTERRUPTS):
        try:
            signal.setitimer(signal.ITIMER_REAL, chance.uniform(0.0001, 0.01), 1)
            while True:
                call, puzzle, right = chance.choice(cases)
                assert call(puzzle) == right
        except KeyboardInterrupt:
            signal.setitimer(signal.ITIMER_REAL, 0)
    # Python drops an interrupt that comes in a finaliser, of which its own thread pool has some.
    print(f"{len(presses)} presses for {INTERRUPTS} interrupts")
    assert len(presses) <= INTERRUPTS * 1.02


def test_interrupts_at_random_moments_break_nothing():
    code = "import test_interrupts; test_interrupts.interrupt_at_random()"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    ran = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=600)
    assert ran.returncode == 0, ran.stderr


def endless_proof():
    rules = verifier.rules_of(empty(32, 8).to_json())
    every_rule = " ".join(f"{number} 1" for number in range(1, 65))
    proofs.check_proof(rules, b"".join([f"c {every_rule}\nf {2 * at + 1}\n".encode() for at in range(60_000)]))


WORK = {
    "the enumerator": lambda: starcert.check(costly_nodes(), engine="enumerator", **ENDLESS),
    "SAT": lambda: starcert.check(costly_nodes(), engine="sat", **ENDLESS),
    "CP": lambda: starcert.check(costly_nodes(), engine="cp", **ENDLESS),
    "certify": lambda: starcert.certify(costly_nodes(), budget=10**12),
    "a batch without nodes": lambda: starcert.check_many([trap(32, 1)] * 1000),
    "grading": lambda: starcert.grade(empty(32, 8), budget=1, work=10**12),
    "the proof checker": endless_proof,
}


@pytest.mark.parametrize("name", WORK)
def test_every_long_loop_hears_a_deadline(name):
    if name == "the proof checker" and not proofs._native:
        pytest.skip("the plain checker imports nothing, so it hears only Ctrl-C")
    with pytest.raises(Stopped), stopping_at(Deadline(0.005)):
        WORK[name]()


def test_threads_stop_searching_after_ctrl_c():
    before = set(threading.enumerate())
    with interrupt_after(0.3):
        starcert.check_many(iter([costly_nodes()] * 4), workers=2, engine="enumerator", **ENDLESS)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()


def test_a_solver_with_a_proof_leaves_nothing_behind():
    def megabytes_after(solvers):
        for _ in range(solvers):
            solver = Gluecard(proof=True)
            solver.add_clauses([[1, 2], [1, -2], [-1, 2], [-1, -2]])
            assert solver.solve(10) is False
            solver.proof()
            solver.close()
        return psutil.Process().memory_info().rss / 2**20

    assert -megabytes_after(200) + megabytes_after(3000) < 4  # a leaked stream each would be 13


def test_too_few_patterns_for_the_lines():
    assert starcert.check(load_fault("too_few_patterns"), budget=1).verdict == "none"
    for width, height, verdict in [(6, 4, "multiple"), (8, 4, "none"), (6, 14, "multiple"), (6, 16, "none")]:
        puzzle = starcert.Takuzu("\n".join(["." * width] * height), distinct_lines=True)
        assert starcert.check(puzzle).verdict == verdict
