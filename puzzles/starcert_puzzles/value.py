"""Being a value. Results are cached, so a puzzle that changed would keep its old verdict."""

import copy
from typing import Any, ClassVar, Self, TypeVar

from .errors import Immutable
from .frozen import frozen

_LABELS = frozenset(["name", "answer", "source"])

Value = TypeVar("Value")


class Unchanging:
    """Only its labels may be assigned."""

    __slots__ = ()
    how_to_change: ClassVar[str] = "make a new one"

    def __setattr__(self, key: str, value: object) -> None:
        if key not in _LABELS:
            raise Immutable(self._refusal())
        object.__setattr__(self, key, value)

    def __delattr__(self, key: str) -> None:
        raise Immutable(self._refusal())

    def __setstate__(self, state: tuple[dict[str, Any] | None, dict[str, Any]]) -> None:
        own, slots = state
        self._set(**(own or {}), **slots)

    def _refusal(self) -> str:
        return f"the parts of this {type(self).__name__} can't be changed in place; {self.how_to_change}"

    def _frozen(self, value: Value) -> Value:
        """For a list or a dict that the puzzle hands out."""
        return frozen(value, self._refusal())

    def _set(self, **values: object) -> None:
        """For a puzzle that is still being made."""
        for key, value in values.items():
            object.__setattr__(self, key, value)

    def _with(self, **rules: object) -> Self:
        """A copy with other values, which must be valid."""
        other = copy.copy(self)
        other._set(**{key: self._frozen(value) for key, value in rules.items()})
        return other
