"""Sweeps of functions and of real programs, through Python and the command line."""

import os
import random
import runpy
import shutil
import signal
import subprocess
import sys
import threading
import time
from datetime import date
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import BOOK, MENDED, ROOT, SOUND, SQUARES, cli

import starcert

UNTANGLE = ROOT / "examples" / "untangle.py"
UNIQUE, AMBIGUOUS = MENDED.boards[0], SQUARES.boards[0]
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
needs_posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals")


def program(*scripts):
    """A command that runs the first of these Python scripts for seed 1, the second for seed 2, and so on."""
    for seed, script in enumerate(scripts, 1):
        Path(f"seed_{seed}.py").write_text(script)
    return [sys.executable, "-S", "seed_{seed}.py"]


def printing(text):
    return f"print({text!r})"


def codes(report):
    return {outcome.seed: [error.code for error in outcome.errors] for outcome in report.bad}


def passing(good, seeds, **options):
    """The report on a game of which so many seeds pass."""
    return starcert.sweep(lambda seed: {"passed": seed < good}, range(seeds), **options)


@pytest.mark.parametrize("workers", [1, 3])
def test_a_function_may_return_puzzles_text_or_records(client, workers):
    first, second, third = starcert.read(BOOK)[:3]
    record = {"family": "star-battle", "boards": list(SOUND.boards)}
    made = [first, iter([second, third]), UNIQUE, record, SQUARES, first, None, [], object()]
    report = client.sweep(made.__getitem__, range(len(made)), workers=workers)
    assert codes(report) == {4: ["ambiguous"], 5: ["duplicate"], 6: ["invalid"], 7: ["invalid"], 8: ["invalid"]}
    assert not report


def test_a_function_that_raises_or_hangs_fails_only_its_seed():
    released = threading.Event()

    def make_level(seed):
        if seed == 1:
            released.wait()
        if seed == 2:
            sys.exit("no luck")
        return MENDED

    report = starcert.sweep(make_level, [1, 2, 3], seconds=1)
    released.set()
    assert codes(report) == {1: ["timed-out"], 2: ["crashed"]}
    assert "make_level(2): the generator raised SystemExit: no luck" in repr(report)


def test_a_function_that_seeds_the_shared_random_is_repeatable_on_many_workers():
    def make_level(seed):
        random.seed(seed)
        time.sleep(0.005)  # another call would get in here
        return {"passed": random.random() == random.Random(seed).random()}

    assert starcert.sweep(make_level, range(20), workers=4)


@pytest.mark.parametrize(
    ("good", "seeds", "interval"),
    [(81, 263, (25.53, 36.62)), (15, 148, (6.24, 16.05)), (0, 20, (0, 16.11)), (1, 29, (0.61, 17.18))],
)
def test_the_interval_is_wilsons(good, seeds, interval):
    assert passing(good, seeds).interval == pytest.approx(interval, abs=0.005)


def test_at_least_gates_the_rate():
    assert passing(199, 200, at_least=99.5)
    assert not passing(198, 200, at_least=99.5)
    assert not passing(199, 200)
    assert "passed: 66.66%" in passing(2, 3, at_least=66.67).summary()[0]


def test_each_fault_of_a_command_fails_its_own_seed(here):
    faults = {
        printing(UNIQUE): [],
        printing(AMBIGUOUS): ["ambiguous"],
        "raise ValueError('no \\x00 luck')": ["crashed"],
        printing("hello there, friend"): ["invalid"],
        "pass": ["invalid"],
        "import sys; sys.stdout.buffer.write(bytes(range(256)))": ["invalid"],
        "while True: print('x' * 2**20)": ["crashed"],
        printing('{"passed": false}'): ["not-passed"],
        printing('{"passed": "yes"}'): ["not-passed"],
        printing('{"passed": false}\n{"passed": true}'): ["invalid"],
        printing('{"passed": true, "family": "sudoku"}'): ["invalid"],
        printing(f'{{"passed": false, "boards": ["{UNIQUE}"]}}'): ["not-passed", "duplicate"],
        printing(f'{{"passed": true, "par": NaN, "ways": {10**400}}}'): [],
    }
    ran = cli("sweep", "--seeds", f"1..{len(faults)}", "--json", "--junit", "sweep.xml", "--", *program(*faults))
    assert ran.status == 1
    assert [line["seed"] for line in ran.records] == list(range(1, len(faults) + 1))
    assert [[finding["code"] for finding in line["findings"]] for line in ran.records] == list(faults.values())
    assert [line["passed"] for line in ran.records] == [not expected for expected in faults.values()]
    cases = ElementTree.parse("sweep.xml").findall("testsuite/testcase")
    assert [case.find("failure") is None for case in cases] == [not expected for expected in faults.values()]
    assert cases[1].find("failure").text.endswith("seed_2.py")


def test_a_server_and_workers_change_nothing(here, server):
    command = program(printing(UNIQUE), printing(AMBIGUOUS), "1 / 0")
    flags = ["sweep", "--seeds", "1..3", "--grade", "--at-least", 30]
    ran = cli(*flags, "--workers", 1, "--", *command)
    assert ran.status == 0
    assert "seed 3: error: the generator ended with status 1: ZeroDivisionError" in ran.out
    assert f"to repeat it: {sys.executable} -S seed_2.py" in ran.out
    assert "Tiers: 1 " in ran.out
    assert cli(*flags, "--workers", 3, "--", *command) == ran
    assert cli(*flags, "--server", server.address, "--", *command) == ran


def test_a_budget_that_runs_out_is_undecided():
    assert starcert.sweep(lambda seed: starcert.StarBattle("A" * 100, 2), [1], budget=1).exit_status == 3


def test_days_are_seeds_and_no_shell_reads_the_command():
    echo = "import json, sys; print(json.dumps({'passed': True, 'given': sys.argv[1]}))"
    ran = cli("sweep", "--seeds", "2028-02-28..2028-03-01", "--json", "--", sys.executable, "-c", echo, "$HOME;{seed}")
    assert [line["given"] for line in ran.records] == ["$HOME;2028-02-28", "$HOME;2028-02-29", "$HOME;2028-03-01"]
    assert starcert.sweep(lambda day: {"passed": day.year == 2028}, [date(2028, 1, 1)])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--seeds 3..1 -- echo {seed}", "no seeds"),
        ("--seeds 1..May -- echo {seed}", "--seeds is like"),
        ("--seeds 1..2", "{seed}"),
        ("--seeds 1..2 -- echo", "{seed}"),
        ("--seeds 1..2 -- ./absent {seed}", "can't be run"),
        ("--seeds 1..2 --at-least 101 -- echo {seed}", "percentage"),
        ("--seeds 1..2 --seconds 0 -- echo {seed}", "above 0"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(arguments, said):
    ran = cli("sweep", *arguments.split())
    assert ran.status == 2
    assert said in ran.err


@needs_node
def test_a_node_generator():
    assert starcert.sweep(["node", ROOT / "benchmarks" / "generator.mjs", "{seed}"], [1, 2])
    (crashed,) = starcert.sweep(["node", "-e", "throw new RangeError('no room for {seed}')"], [7]).bad
    assert crashed.errors[0].message.endswith("RangeError: no room for 7")


def test_a_command_that_hangs_is_stopped(here):
    report = starcert.sweep(program("import time; time.sleep(60)"), [1], seconds=0.2)
    assert codes(report) == {1: ["timed-out"]}


@needs_posix
@pytest.mark.parametrize(("ending", "workers"), [("SIGINT", 1), ("SIGINT", 2), ("SIGTERM", 2)])
def test_an_interrupted_sweep_leaves_no_process(here, ending, workers):
    # Each run and its child hold a pipe open, so the pipe ends only when all of them have.
    os.mkfifo("alive")
    script = """
import os, time
pipe = os.open("alive", os.O_WRONLY)
if os.fork() == 0:
    os.write(pipe, b"+")
time.sleep(30)
os.write(pipe, b"survived")
"""
    flags = ["--seeds", "1..3", "--workers", str(workers)]
    command = [sys.executable, "-m", "starcert", "sweep", *flags, "--", *program(script, script, script)]
    with subprocess.Popen(command) as sweep, open("alive", "rb") as alive:
        assert alive.read(workers) == b"+" * workers
        sweep.send_signal(getattr(signal, ending))
        assert sweep.wait() == 130
        assert alive.read() == b""


def test_untangle_is_gated_by_its_rate():
    ran = cli("sweep", "--seeds", "3..6", "--at-least", 75, "--json", "--", sys.executable, UNTANGLE, "{seed}")
    assert ran.status == 0
    assert [line["passed"] for line in ran.records] == [True, True, False, True]
    assert all(line["par"] > 0 for line in ran.records if line["passed"])


def test_untangle_believes_the_replay_and_not_the_player():
    untangle = runpy.run_path(str(UNTANGLE))
    level = untangle["build_level"]("1")
    drags = untangle["play_greedily"](level)
    assert untangle["replay"]("1", drags)["passed"]
    assert not untangle["replay"]("1", drags[:-1])["passed"]
    with pytest.raises(ValueError, match="not a free hole"):
        untangle["replay"]("1", [(0, level.pins[1])])


@pytest.mark.parametrize(
    ("other", "crosses"),
    [
        (((0, 2), (2, 0)), True),
        (((1, 1), (2, 0)), True),  # a pin on the thread
        (((0, 0), (3, 3)), True),  # along it
        (((2, 2), (3, 3)), False),  # on from its end
        (((0, 1), (1, 2)), False),
    ],
)
def test_untangles_geometry(other, crosses):
    assert runpy.run_path(str(UNTANGLE))["cross"]((0, 0), (2, 2), *other) is crosses
