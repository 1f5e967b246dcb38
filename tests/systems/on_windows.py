"""Tries what differs on Windows. Its arguments are the command for a Windows Python under Wine."""

import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from servers import Server

import starcert

STARCERT = [*sys.argv[1:], "-m", "starcert"]
BOOK = str(Path(__file__).parents[2] / "examples" / "book.csv")


def start(*arguments):
    # Wine wants pipes, and not files.
    return subprocess.Popen(
        [*STARCERT, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def output_of(process, status=0):
    text = process.communicate(timeout=200)[0].decode()
    assert process.returncode == status, (process.returncode, text)
    assert "Traceback" not in text, text
    return text


assert "C++" in output_of(start("--version"))
output_of(start("demo"))
assert "★" in output_of(start("check", "AAAB/AABB/CCDD/CCDD", "--draw"))
with tempfile.TemporaryDirectory() as folder:
    output_of(start("book", BOOK, "--out", f"{folder}/release", "--workers", "2"))
    assert starcert.verify_book(f"{folder}/release", [BOOK]).passed

    endless = start("generate", "star-battle", "--count", "100000", "--workers", "2", "--out", f"{folder}/new.csv")
    time.sleep(20)
    endless.send_signal(signal.SIGINT)  # which Wine turns into Ctrl-C
    output_of(endless, 130)
    assert starcert.read(f"{folder}/new.csv")

through_pipes = ["bash", "-c", 'exec "$@" < <(:) 2> >(cat >&2)', "bash", *STARCERT]
with Server(command=through_pipes) as server, starcert.connect(server.address) as client:
    assert starcert.verify(client.certify(starcert.read(BOOK)[0])).passed
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(60) == 0, server.log
