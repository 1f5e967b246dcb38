"""A small input can't make a command ignore its budget, or fill the memory."""

import subprocess
import sys

import pytest
from support import DATA

# Processor time, and not the clock, so that a busy machine fails nothing. Each used to take many times these limits.
LIMITED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (25, 25))
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
from starcert.cli import main
main()
"""


@pytest.mark.parametrize(
    ("command", "file", "status", "said"),
    [
        ("audit", "free_500.cnf", 1, "at least 10,000 solutions"),
        ("audit", "free_50000.cnf", 1, "The budget ran out"),
        ("check", "wide_domains.json", 1, "multiple"),
        ("check", "huge_layout.json", 1, "too large to draw"),
        ("grade", "killer_model.json", 0, "Medium"),
    ],
)
def test_it_ends_with_an_honest_answer(command, file, status, said):
    ran = subprocess.run([sys.executable, "-c", LIMITED, command, DATA / "load" / file], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (status, "")
    assert said in ran.stdout
