"""Says so when a flag does nothing, because of the other flags or of the puzzles."""

from argparse import Namespace
from collections import Counter

from starcert_puzzles.puzzle import Entry, Puzzle

from .console import complain

_SERVER_FLAGS = ("timeout", "token-file", "tls", "ca", "cert", "key", "insecure")
# For each command: a flag, and the flag without which it is idle.
_NEEDS = {
    "book": {"show-answers": "html"},
    "grade": {"seed": "runs"},
}
_READING_FLAGS = ("stars", "givens", "family", "distinct-lines", "format", "ignore-key", "map")
_FAMILY_RULES = ("stars", "distinct-lines")  # each is a key in the records of the families that have it


def _was_given(args: Namespace, flag: str) -> bool:
    value = getattr(args, "ignore_keys" if flag == "ignore-key" else flag.replace("-", "_"), None)
    is_switched_off = flag == "distinct-lines" and value is False
    return f"--{flag}" in args.given or value is True or is_switched_off or (isinstance(value, list) and bool(value))


def _idle_flags(args: Namespace) -> dict[str, str]:
    """Each flag that would be idle if it were given, and why."""
    idle: dict[str, str] = {}
    if not getattr(args, "server", True):
        idle |= dict.fromkeys(_SERVER_FLAGS, "without --server")
    for flag, needed in _NEEDS.get(args.command, {}).items():
        if not getattr(args, needed):
            idle[flag] = f"without --{needed}"
    if args.command == "book" and not (args.out or args.grade or args.max_tier or args.techniques or args.no_symmetry):
        idle["store"] = "without --out or --grade"
    if args.command == "convert" and args.to not in ("svg", "pdf", None):
        idle |= dict.fromkeys(("per-page", "expect", "budget"), f"in {args.to}")
    if args.command == "verify" and not (args.puzzle or args.book):
        idle |= dict.fromkeys(_READING_FLAGS, "without --puzzle or --book")
    return idle


def warn_of_idle_flags(args: Namespace) -> None:
    """For what the command line alone shows."""
    for flag, times in Counter(args.given).items():
        if times > 1:
            complain(f"warning: {flag} takes one value, so only the last of its {times} counts")
    for flag, why in _idle_flags(args).items():
        if _was_given(args, flag):
            complain(f"warning: --{flag} does nothing {why}")


class RuleFlags:
    """Watches the puzzles go by, for a flag such as --stars that none of their families has."""

    def __init__(self, args: Namespace) -> None:
        self._unused = [flag for flag in _FAMILY_RULES if _was_given(args, flag)]
        self._kinds: set[type] = set()

    def note(self, entry: Entry) -> None:
        """Takes account of one more puzzle."""
        if self._unused and type(entry) not in self._kinds and isinstance(entry, Puzzle):
            self._kinds.add(type(entry))
            self._unused = [flag for flag in self._unused if flag.replace("-", "_") not in entry.to_json()]

    def warn(self) -> None:
        """Once all have gone by."""
        for flag in self._unused if self._kinds else ():
            complain(f"warning: --{flag} did nothing, since none of these puzzles has that rule")
