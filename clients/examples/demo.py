"""Starts a server on loopback, certifies examples/demo.csv through it, verifies the certificates, and stops it."""

import subprocess
import sys
import tempfile
from pathlib import Path

STARCERT = [sys.executable, "-m", "starcert"]
BOOK = Path(__file__).parents[2] / "examples" / "demo.csv"


def starcert(*arguments: str) -> int:
    print(f"\n$ starcert {' '.join(arguments)}", flush=True)
    return subprocess.run([*STARCERT, *arguments], check=False).returncode


def main() -> int:
    print("$ starcert serve --listen 127.0.0.1:0")
    serve = [*STARCERT, "serve", "--listen", "127.0.0.1:0", "--log-level", "warning"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server, tempfile.TemporaryDirectory() as out:
        try:
            assert server.stdout
            if not (announcement := server.stdout.readline().strip()):
                return 1
            print(announcement)
            certified = starcert("certify", str(BOOK), "--server", announcement.split()[-1], "--out", out, "--draw")
        finally:
            server.terminate()
        print("\nThe server is stopped. Anyone can check its certificates without it:")
        verified = starcert("verify", out, "--puzzle", str(BOOK))
    # Two of the three puzzles are broken on purpose, so certify ends with status 1.
    if certified == 1 and verified == 0:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
