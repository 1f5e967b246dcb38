"""Describes what a release promises, and pins it: python tests/pinning.py FOLDER

Run it once, on the commit that is released. The tests compare today's description with each pinned one.
"""

import argparse
import dataclasses
import inspect
import json
import os
import re
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).parents[1] / "clients" / "examples"))

from servers import Server, post
from support import DATA, ROOT, cli

import starcert
from starcert.cli import arguments

BOOK = DATA / "released" / "1" / "book.json"
SOUND = ["book.json", "--name", "sound"]
PLAIN_BOARD = "AABBBAABBCDDBCCDEECCDDEEE"

# In order: `verify` reads what `certify` and `book` wrote.
COMMAND_LINES = [
    ["check", "book.json", "absent.csv"],
    ["check", "book.json", "--needed", "--known", "stored", "--max-solutions", "50"],
    ["check", "book.json", "--count-only", "--max-solutions", "50", "--engine", "all"],
    ["check", "book.json", "--draw"],
    ["certify", "book.json", "--out", "loose"],
    ["verify", "loose", "--puzzle", "book.json", "--export", "exported"],
    ["book", "book.json", "--grade", "--allow", "redundant-clue", "--out", "whole"],
    ["verify", "whole", "--book", "book.json"],
    ["audit", "book.json", "--max-repairs", "2"],
    ["audit", *SOUND, "--marks", "x" + "?" * 48],
    ["grade", "book.json", "--trace", "--runs", "3"],
    ["hint", "book.json"],
    ["hint", *SOUND, "--marks", "x" + "?" * 48],
    *(["convert", "book.json", "--to", format] for format in ("json", "jsonl", "text")),
    ["convert", *SOUND, "--to", "csv"],
    *(["convert", f"5x1.{PLAIN_BOARD}", "--to", format] for format in ("sbn", "puzzlink")),
]

# The upgrade steps of CHANGELOG.md, as a user would make them.
UPGRADES = {
    "verify loose --puzzle book.json --export exported": ["--expect", "any"],
    "book book.json --grade --allow redundant-clue --out whole": ["--allow", "optional-rule"],
}

MANUAL = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
USERS_PAGES = [page for page in MANUAL if page.stem not in ("architecture", "add-a-family")]
CODE = re.compile(r"```.*?```|`[^`]+`", re.DOTALL)
SHOWN_WORDS = {
    word for page in USERS_PAGES for code in CODE.findall(page.read_text()) for word in re.findall(r"\w+", code)
}
# What CHANGELOG.md has taken away.
REMOVED_FLAGS = {
    "verify": {"--budget"},
    "hint": {"--workers"},
    "convert": {"--workers", "--server", "--timeout", "--token-file", "--tls", "--ca", "--cert", "--key", "--insecure"},
}

PUZZLE = {"starBattle": {"boards": ["AAABAABBCCDDCCDD"], "stars": 1}}
REQUESTS = {
    "": None,
    "starcert.v1.Certifier/Check": {"puzzle": PUZZLE},
    "starcert.v1.Certifier/Sample": {"puzzle": PUZZLE},
    "starcert.v1.Certifier/CheckBatch": {"puzzles": [PUZZLE]},
    "starcert.v1.Certifier/Certify": {"puzzles": [PUZZLE]},
    "starcert.v1.Certifier/Audit": {"puzzles": [PUZZLE]},
    "starcert.v1.Certifier/Grade": {"puzzles": [PUZZLE]},
    "starcert.v1.Certifier/Hint": {"puzzles": [PUZZLE]},
    "starcert.v1.Certifier/Verify": {"certificates": ["e30="]},
}


def parameters(function):
    """Each parameter's name, kind and default, without the annotations."""
    return [
        [it.name, it.kind.name, "required" if it.default is it.empty else repr(it.default)]
        for it in inspect.signature(function).parameters.values()
    ]


def _public_members(kind):
    """Those that the manual shows."""
    names = {name for name in dir(kind) if not name.startswith("_")}
    if dataclasses.is_dataclass(kind):
        names |= {field.name for field in dataclasses.fields(kind)}
    built_in = [base for base in kind.__mro__ if base.__module__ == "builtins"]
    return sorted(name for name in names & SHOWN_WORDS if not any(hasattr(base, name) for base in built_in))


def python_surface():
    """Every public name, with its parameters if it can be called and None if not."""
    public = {name: getattr(starcert, name) for name in starcert.__all__}
    public |= {"aio.connect": starcert.aio.connect, "aio.AsyncClient": starcert.aio.AsyncClient}
    for name, value in list(public.items()):
        if inspect.isclass(value):
            public |= {f"{name}.{member}": getattr(value, member, None) for member in _public_members(value)}
            public[name] = value.__init__
    return {
        name: parameters(value) if inspect.isroutine(value) and callable(value) else None
        for name, value in public.items()
    }


def _parser_of(command):
    with mock.patch.object(argparse.ArgumentParser, "parse_intermixed_args", autospec=True) as parse:
        arguments.parse([command])
    return parse.call_args.args[0]


def flags():
    """For each command and flag: how many values it takes, whether it must be given, and its choices."""
    return {
        command: {
            flag: {"values": action.nargs, "required": action.required, "choices": sorted(action.choices or [])}
            for action in _parser_of(command)._actions
            for flag in action.option_strings
        }
        for command in arguments.COMMANDS
    }


def command_outputs(*more_flags):
    """The status and standard output of each command line."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copy(BOOK, "book.json")
        return {" ".join(line): cli(*line, *UPGRADES.get(" ".join(line), ()), *more_flags) for line in COMMAND_LINES}


def json_outputs():
    return {line: [ran.status, ran.records] for line, ran in command_outputs("--json").items()}


def http_outputs(server):
    """The status of each route, and its JSON if it is no page."""
    outputs = {}
    for route, request in REQUESTS.items():
        status, reply, _ = post(server.web + route, request)
        outputs[route] = [status, None if isinstance(reply, bytes) else reply]
    return outputs


def main(folder):
    os.environ.pop("STARCERT_SERVER", None)
    with Server("--web", 0) as server:
        routes = http_outputs(server)
    parts = {"python": python_surface(), "flags": flags(), "outputs": json_outputs(), "routes": routes}
    for name, part in parts.items():
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        with open(Path(folder, f"{name}.json"), "x") as file:  # what is pinned is never written again
            file.write(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main(sys.argv[1])
