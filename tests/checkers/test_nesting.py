"""A call that starts in the middle of another, as a signal handler's does, shares no state with it."""

import subprocess
import sys

import pytest

# The handler runs wherever the outer search polls for signals. It is a separate process, since a fault may crash it.
NESTED = """
import signal, starcert
outer = {outer}
inner = {inner}
options = dict(engine="enumerator", max_solutions=10**9, count_only=True, budget=300_000)
alone = starcert.check(outer, **options)
inner_alone = starcert.check(inner)
nested = []

def check_another(*_):
    nested.append(starcert.check(inner))
    signal.setitimer(signal.ITIMER_REAL, 0.002)

signal.signal(signal.SIGALRM, check_another)
signal.setitimer(signal.ITIMER_REAL, 0.002)
interrupted = starcert.check(outer, **options)
signal.signal(signal.SIGALRM, signal.SIG_IGN)
assert interrupted == alone, (interrupted, alone)
assert nested
assert all(result == inner_alone for result in nested)
"""


@pytest.mark.parametrize(
    ("outer", "inner"),
    [
        ('starcert.StarBattle("A" * 100, 2)', 'starcert.StarBattle("A" * 81, 2)'),
        ('starcert.StarBattle("A" * 256, 3)', 'starcert.StarBattle("A" * 196, 3)'),
        ('starcert.StarBattle("A" * 400, 2)', 'starcert.StarBattle("A" * 400, 4)'),
        ('starcert.Takuzu("." * 100)', 'starcert.Takuzu("." * 36)'),
    ],
)
def test_a_check_inside_a_signal_handler_changes_neither_result(outer, inner):
    code = NESTED.format(outer=outer, inner=inner)
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=120)
    assert ran.returncode == 0, ran.stderr
