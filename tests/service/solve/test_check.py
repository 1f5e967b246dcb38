"""What generators use. Each test with `client` runs embedded and remote."""

import asyncio
import os
import signal
import subprocess
import sys
from itertools import islice

import pytest
from planting import generate
from support import (
    AMBIGUOUS,
    BOOK,
    IMPOSSIBLE,
    MENDED,
    SOUND,
    SQUARES,
    SQUARES_SOLUTIONS,
    TANGO,
    brute_force,
    empty,
    generated,
)

import starcert
from starcert import StarBattle

MIXED = [*starcert.read(BOOK), AMBIGUOUS, *starcert.read(TANGO), IMPOSSIBLE, starcert.Invalid("no good"), SQUARES]


ENGINES_RUN = {
    "auto": ["enumerator"],
    "enumerator": ["enumerator"],
    "sat": ["sat"],
    "cp": ["cp"],
    "all": ["enumerator", "sat", "cp"],
}


@pytest.mark.parametrize("engine", ENGINES_RUN)
def test_four_squares_have_two_solutions_and_one_move_mends_them(client, engine):
    assert client.check(SQUARES, engine=engine, max_solutions=5).solution_set() == SQUARES_SOLUTIONS
    result = client.check(MENDED, engine=engine)
    assert result.verdict == "unique"
    assert result.solution == ".x.....xx.....x."
    assert result.complete is True
    assert [run.name for run in result.engines] == ENGINES_RUN[engine]


@pytest.mark.parametrize(
    ("cap", "listed", "count", "stopped_by"),
    [
        (0, 0, 2, "cap"),
        (1, 1, 2, "cap"),
        (2, 2, 2, "cap"),
        (13, 13, 13, "cap"),
        (14, 14, 14, "exhausted"),
        (99, 14, 14, "exhausted"),
    ],
)
def test_a_part_never_passes_for_the_whole_set(client, cap, listed, count, stopped_by):
    result = client.check(empty(5), max_solutions=cap)
    assert result.verdict == "multiple"
    assert len(result.solutions) == listed
    assert result.count == count
    assert result.stopped_by == stopped_by
    if stopped_by == "exhausted":
        assert result.solution_set() == brute_force(empty(5))
    else:
        with pytest.raises(starcert.Incomplete):
            result.solution_set()


def test_a_count_is_no_set(client):
    result = client.check(empty(5), max_solutions=99, count_only=True)
    assert result.count == 14
    assert result.complete is True
    assert result.packed == b""
    for unlisted in (result, client.check(empty(9), budget=1), client.check(starcert.Invalid("no good"))):
        with pytest.raises(starcert.Incomplete):
            unlisted.solution_set()


def test_solutions_come_in_several_forms(client):
    result = client.check(MENDED)
    assert result.solution_cells == [(1, 7, 8, 14)]
    assert result.solution_bits == [0x4182]
    assert result.packed == b"\x82\x41"


def test_a_known_solution(client):
    first, second = sorted(SQUARES_SOLUTIONS)
    for known, other in ((first, second), (second, first), ([1, 7, 8, 14], first)):
        result = client.check(SQUARES, known=known, max_solutions=0)
        assert result.verdict == "multiple"
        assert result.known_valid is True
        assert result.other == other
    results = client.check_many([MENDED, MENDED], known=[second, first])
    assert [(it.verdict, it.known_valid, it.other) for it in results] == [
        ("unique", True, None),
        ("unique", False, second),
    ]


def test_a_known_solution_is_not_a_finished_search(client):
    planted = starcert.sample(empty(10, 2), 1)[0]
    result = client.check(empty(10, 2), known=planted, budget=1)
    assert result.verdict == "unknown"
    assert result.known_valid is True
    assert result.count == 1


def test_which_boards_are_needed(client):
    rows = "".join(letter * 7 for letter in "ABCDEFG")
    result = client.check(StarBattle([SOUND.boards[0], rows, SOUND.boards[1]]), needed=True)
    assert result.needed == (True, False, True)
    assert result.redundant == ["board 2"]
    assert client.check(MENDED, needed=True).needed == (True,)
    assert client.check(AMBIGUOUS, needed=True).needed is None


def test_a_test_of_need_that_runs_out_is_undecided(client):
    (planted,) = starcert.sample(empty(9), 1)
    labels = iter([1, 2, 3, 4, 5, 6, 7, 8, 0])  # eight stars are regions of one cell; region 0 is all the rest
    singles = [next(labels) if it == "x" else 0 for it in planted]
    assert client.check(StarBattle(singles, 1), needed=True, budget=1).needed == (None,)


def test_samples_are_different_valid_and_repeatable(client):
    for puzzle in (empty(8), empty(10, 2), empty(21, 5), starcert.Takuzu("." * 64)):
        some = client.sample(puzzle, 12, seed=7)
        assert len(set(some)) == 12
        assert all(map(puzzle.is_solution, some))
        assert some == starcert.sample(puzzle, 12, seed=7)
        assert some != client.sample(puzzle, 12, seed=8)
    assert set(client.sample(SQUARES, 5)) == SQUARES_SOLUTIONS
    assert client.sample(IMPOSSIBLE, 5) == []
    with pytest.raises(starcert.Incomplete):
        client.sample(empty(10, 2), 50, budget=5)


def test_samples_reach_every_corner():
    assert {solution.index("x") for solution in starcert.sample(empty(10), 200)} == set(range(10))


def test_sampling_falls_back_on_the_solvers_where_diving_fails():
    assert len(starcert.sample(empty(32, 8), 1, budget=80_000)) == 1


@pytest.mark.parametrize("options", [{}, {"needed": True, "known": True}, {"max_solutions": 50}, {"budget": 3}])
def test_results_do_not_depend_on_batches_workers_or_place(client, options):
    puzzles = MIXED * 6 + [empty(9), *generated(2, 14, 3, 1)]
    alone = [starcert.check_many([puzzle], **options)[0] for puzzle in puzzles]
    for workers in (1, 3):
        assert client.check_many(iter(puzzles), workers=workers, **options) == alone
    assert client.check_many([]) == []


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"budget": 0}, "budget"),
        ({"budget": 1.5}, "budget"),
        ({"engine": "z3"}, "engine"),
        ({"max_solutions": 10**6 + 1}, "max_solutions"),
        ({"known": "x"}, "answer"),
    ],
)
def test_a_bad_request_names_its_field(client, options, field):
    with pytest.raises(starcert.InvalidArgument) as caught:
        client.check(SQUARES, **options)
    assert caught.value.field == field


def test_a_string_is_not_a_puzzle(client):
    for call in (
        lambda: client.check("AABB"),
        lambda: client.check_many([SQUARES, "AABB"]),
        lambda: client.grade("AABB"),
    ):
        with pytest.raises(starcert.InvalidArgument, match="not a puzzle"):
            call()


def test_the_generator_makes_the_same_sound_puzzles_anywhere(client):
    made = list(islice(generate(client, 8, 1, 2, seed=1), 6))
    assert made == list(islice(generate(starcert.Client(), 8, 1, 2, seed=1), 6))
    for puzzle in made:
        assert brute_force(puzzle) == {puzzle.answer}
        assert all(len(brute_force(StarBattle(board))) > 1 for board in puzzle.boards)


@pytest.mark.parametrize("remote", [False, True])
def test_asyncio(server, remote):
    async def ask():
        async with starcert.aio.connect(server.address) if remote else starcert.aio.AsyncClient() as client:
            certified = await client.certify(SOUND)
            assert await client.verify(certified, puzzle=SOUND)
            return await asyncio.gather(*map(client.check, MIXED)), await client.check_many(MIXED)

    one_by_one, as_a_batch = asyncio.run(ask())
    expected = starcert.check_many(MIXED)
    assert one_by_one == expected
    assert as_a_batch == expected


def python(code, **environment):
    """Runs the code in a new process, which must succeed."""
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment, check=True
    )


def test_importing_verifying_and_remote_calls_load_no_solver(server):
    python(f"""
import sys, starcert
client = starcert.connect({server.address!r})
puzzle = starcert.StarBattle("AABBAABBCCDDCCDD")
client.check(puzzle)
client.audit(puzzle)
client.grade(puzzle)
assert starcert.verify(client.certify(client.audit(puzzle).repairs[0].puzzle))
solvers = ("pysat", "ortools", "starcert_encoders", "enumerator")
loaded = [name for name in sys.modules if any(solver in name for solver in solvers)]
assert not loaded, loaded
""")


def test_an_embedded_check_starts_no_process():
    python("""
import sys, starcert
started = []

def note_a_start(event, _):
    if event in ("subprocess.Popen", "os.fork", "os.posix_spawn"):
        started.append(event)

sys.addaudithook(note_a_start)
starcert.check_many([starcert.StarBattle("A" * 100, 2)] * 200, workers=2)
starcert.check(starcert.StarBattle("A" * 16), engine="all")
assert not started
""")


def test_without_the_native_modules_the_twins_stand_in_and_say_so_once():
    ran = python(f"""
import sys
for name in "starcert_puzzles._star_battle", "starcert_checkers._enumerator", "starcert_checkers._proofs":
    sys.modules[name] = None
import starcert, starcert.cli
for result in starcert.certify_many(starcert.read({str(BOOK)!r}) + starcert.read({str(TANGO)!r})):
    assert result.solution == result.puzzle.answer
    assert starcert.verify(result)
starcert.cli.run(["--version"])
""")
    assert "plain Python" in ran.stdout
    assert ran.stderr.count("C++ modules are not built") == 1


@pytest.mark.parametrize("engine", ["enumerator", "sat", "cp"])
def test_ctrl_c_stops_every_engine_and_leaves_it_usable(engine):
    code = f"""
import os, signal, threading, starcert
small = starcert.StarBattle("A" * 16)
endless = dict(max_solutions=10**12, count_only=True, budget=10**12)
for _ in range(2):
    assert starcert.check(small, engine={engine!r}).verdict == "multiple"
    threading.Timer(0.2, os.kill, [os.getpid(), {int(signal.SIGINT)}]).start()
    try:
        starcert.check(starcert.StarBattle("A" * 625, 5), engine={engine!r}, **endless)
    except KeyboardInterrupt:
        print("stopped")
"""
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert ran.stdout == "stopped\n" * 2


@pytest.mark.parametrize(
    ("mistake", "field"),
    [
        (lambda client: client.check_many([MENDED, SQUARES], known=[None]), "known"),
        (lambda client: client.check_many([MENDED], known=[None, None]), "known"),
        (lambda client: client.check_many(MENDED), "puzzles"),
        (lambda client: client.grade_many(MENDED), "puzzles"),
        (lambda client: client.check_book([MENDED]), "path"),
        (lambda client: client.verify_book(MENDED), "path"),
        (lambda _: starcert.write([MENDED], "book.csv"), "path"),
        (lambda _: starcert.read(MENDED), "path"),
    ],
)
def test_arguments_of_the_wrong_shape(client, mistake, field):
    with pytest.raises(starcert.InvalidArgument) as caught:
        mistake(client)
    assert caught.value.field == field
