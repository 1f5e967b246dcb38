"""Before any command does any work: that it will write over nothing that it shouldn't."""

import os
from argparse import Namespace
from collections.abc import Iterator
from fnmatch import fnmatch

from starcert_puzzles.overwriting import require_no_loss, require_no_signature

_READ = ("files", "puzzle", "book", "rules", "techniques", "sign_key", "trust", "token_file", "ca", "cert", "key")
_WRITTEN = ("out", "fix", "export", "csv", "jsonl", "junit", "html")
# The files that a command writes into a folder that it is given.
_MEMBERS = {
    "certify": ("[0-9][0-9][0-9][0-9]*-????????????.json",),
    "audit": ("audit.html", "[0-9][0-9][0-9][0-9]*.svg"),
    "verify": ("*.cnf", "*.drat"),
}


def _paths(args: Namespace, flags: tuple[str, ...]) -> Iterator[str]:
    for flag in flags:
        value = getattr(args, flag, None) or []
        yield from [value] if isinstance(value, str) else value


def _members(args: Namespace, others: list[str]) -> set[str]:
    """Those in the command's folder that it may replace, and the other outputs that would lie among them."""
    folder = getattr(args, "export", None) or getattr(args, "out", None)
    if not folder or args.command not in _MEMBERS:
        return set()
    names = os.listdir(folder) if os.path.isdir(folder) else []
    names += map(os.path.basename, others)
    patterns = _MEMBERS[args.command]
    return {os.path.join(folder, name) for name in names if any(fnmatch(name, pattern) for pattern in patterns)}


def guard(args: Namespace) -> None:
    """Raises InvalidArgument if an output is an input, a key, a store or another output."""
    if args.command == "serve":  # it writes only to its store, which refuses any other file
        return
    outputs = list(_paths(args, _WRITTEN))
    for path in outputs if args.command != "certify" else ():  # which has --force
        require_no_signature(path)
    members = _members(args, list(_paths(args, ("fix", "store"))))
    require_no_loss(_paths(args, _READ), [*outputs, *sorted(members)], getattr(args, "store", None))
