"""Lists and dicts that refuse to change, for the parts of a puzzle.

A tuple would refuse too, but it can't say what to do instead, and it isn't equal to the list that a record holds.
"""

from collections.abc import Callable
from typing import Any, NoReturn, TypeVar, cast

from .errors import Immutable

Value = TypeVar("Value")


def _refuse(self: Any, *_: object, **__: object) -> NoReturn:
    raise Immutable(self.refusal)


class FrozenList(list[Any]):
    """`list(it)`, a slice or `+` gives an ordinary list."""

    __slots__ = ("refusal",)
    append = extend = insert = pop = remove = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return frozen, (list(self), self.refusal)  # type: ignore[attr-defined]


class FrozenDict(dict[Any, Any]):
    """`dict(it)` or `|` gives an ordinary dict."""

    __slots__ = ("refusal",)
    pop = popitem = clear = update = setdefault = _refuse
    __setitem__ = __delitem__ = __ior__ = _refuse

    def __reduce__(self) -> tuple[Callable[..., Any], tuple[Any, ...]]:
        return frozen, (dict(self), self.refusal)  # type: ignore[attr-defined]


_CHANGEABLE = frozenset([list, dict, set])


def frozen(value: Value, refusal: str) -> Value:
    """An equal value in which no list, dict or set can be changed, at any depth. Trying raises `refusal`."""
    given: Any = value
    made: Any
    if type(given) is list:
        is_flat = _CHANGEABLE.isdisjoint(map(type, given))
        made = FrozenList(given if is_flat else [frozen(item, refusal) for item in given])
    elif type(given) is dict:
        is_flat = _CHANGEABLE.isdisjoint(map(type, given.values()))
        made = FrozenDict(given if is_flat else {key: frozen(item, refusal) for key, item in given.items()})
    else:
        return cast(Value, frozenset(given)) if type(given) is set else value
    made.refusal = refusal
    return cast(Value, made)


def thawed(value: Any) -> Any:
    """A deep copy in ordinary lists and dicts, as a caller expects of JSON."""
    if isinstance(value, list | tuple):
        return [item if type(item) is str else thawed(item) for item in value]
    if isinstance(value, dict):
        return {key: thawed(item) for key, item in value.items()}
    return value
