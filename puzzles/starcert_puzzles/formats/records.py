"""The keys and values that hold one puzzle, and which of them have been read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

ANSWER_KEYS = ("solution", "solved", "answer")
KIND_KEYS = ("game", "type", "kind", "puzzletype", "puzzle_type", "gametype", "game_type")


class Record(Mapping[str, Any]):
    """Keys are looked up in lower case. Looking one up counts as reading it; `in` and `peek` do not."""

    def __init__(self, values: Mapping[str, Any] | None = None) -> None:
        self._values: dict[str, Any] = {}
        self._spellings: dict[str, str] = {}
        self._read: set[str] = set()
        self.update(values or {})

    def update(self, values: Mapping[str, Any]) -> None:
        """Adds keys, in any case."""
        for spelling, value in values.items():
            self[spelling] = value

    def __setitem__(self, spelling: str, value: Any) -> None:
        key = spelling.strip().lower()
        self._values[key] = value
        self._spellings[key] = spelling

    def __getitem__(self, key: str) -> Any:
        self._read.add(key)
        return self._values[key]

    def get(self, key: str, default: Any = None) -> Any:
        self._read.add(key)
        return self._values.get(key, default)

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def peek(self, key: str) -> Any:
        """A key's value, or None."""
        return self._values.get(key)

    @property
    def unmarked(self) -> Mapping[str, Any]:
        """All the keys and values, where looking one up does not count as reading it."""
        return self._values

    def mark_as_read(self, key: str) -> None:
        self._read.add(key)

    def spelling(self, key: str) -> str:
        """The key as its file has it."""
        return self._spellings[key]

    def unread(self) -> list[str]:
        return [key for key in self._values if key not in self._read]


def is_stated(value: Any) -> bool:
    """True and false state nothing: "solved": true is no answer."""
    return value is not None and value != "" and not isinstance(value, bool)


def first_stated(record: Record, keys: Iterable[str]) -> Any:
    """The value of the first of these keys that has one."""
    return next((record[key] for key in keys if is_stated(record.peek(key))), None)
