"""How a reader's book differs from the one that was certified, when its bytes are not the same."""

from collections import Counter
from collections.abc import Iterable, Sequence

from starcert_checkers.verifier import Refused
from starcert_puzzles.puzzle import Entry, Invalid, Puzzle
from starcert_puzzles.words import in_words


def differences(certified: Sequence[str | None], entries: Iterable[Entry]) -> str:
    """In words; empty if the puzzles are the same, in any order. `certified` has each row's digest, if it has one."""
    rows: list[tuple[str, str]] = []
    for entry in entries:
        if isinstance(entry, Invalid):
            raise Refused(entry.error)
        assert isinstance(entry, Puzzle)
        rows.append((entry.digest, entry.name))
    new = _unmatched([digest for digest, _ in rows], certified)
    gone = _unmatched(certified, [digest for digest, _ in rows])
    changed = new & gone
    said = {
        "changed": [f"row {at + 1} ({rows[at][1]})" for at in sorted(changed)],
        "added": [f"row {at + 1} ({rows[at][1]})" for at in sorted(new - changed)],
        "removed": [f"the certified row {at + 1}" for at in sorted(gone - changed)],
    }
    return "; ".join(f"{how}: {in_words(which, 40)}" for how, which in said.items() if which)


def _unmatched(digests: Sequence[str | None], others: Sequence[str | None]) -> set[int]:
    left, places = Counter(others), set()
    for at, digest in enumerate(digests):
        left[digest] -= 1
        if left[digest] < 0:
            places.add(at)
    return places
