"""The parts that puzz.link's addresses are made of. Each reader has a writer beside it."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from ..errors import ConvertError, InvalidPuzzle
from ..words import shown
from .grid_puzzle import valid_shape
from .word_grids import EMPTY, LONGEST_SIDE, labelled_pieces

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_NUMBER = re.compile(r"([0-9a-f])|-([0-9a-f]{2})|\+([0-9a-f]{3})|(\.)|([g-z])")
_SMALL_NUMBER = re.compile(r"[0-9a-eg-z.]")


class Address:
    """What follows the size in an address, part-way read."""

    def __init__(self, width: int, height: int, body: str) -> None:
        self.width, self.height = valid_shape(width, height, 2 * LONGEST_SIDE)
        self.rest = body

    def read(
        self, pattern: re.Pattern[str], count: int, words_of: Callable[[re.Match[str]], list[str]], spare: int = 0
    ) -> list[str]:
        """So many words. The last part may stand for up to `spare` empty cells too many."""
        words: list[str] = []
        at = 0
        while len(words) < count:
            part = pattern.match(self.rest, at)
            if not part:
                fault = f"has {shown(self.rest[at:])} where a cell belongs" if self.rest[at:] else "is cut short"
                raise InvalidPuzzle(f"the link {fault}")
            words += words_of(part)
            at = part.end()
        if len(words) > count + spare or set(words[count:]) - {EMPTY}:
            raise InvalidPuzzle("the link has more cells than its size")
        self.rest = self.rest[at:]
        return words[:count]

    def in_rows(self, words: Sequence[str]) -> list[list[str]]:
        """A word for each cell, as a grid."""
        return [list(words[start : start + self.width]) for start in range(0, len(words), self.width)]

    def numbers(self, count: int | None = None) -> list[str]:
        """Hexadecimal numbers and question marks, with a letter from g on for each stretch of empty cells."""

        def words_of(part: re.Match[str]) -> list[str]:
            digits = part[1] or part[2] or part[3]
            return [str(int(digits, 16))] if digits else ["?"] if part[4] else [EMPTY] * (int(part[5], 36) - 15)

        return self.read(_NUMBER, self.width * self.height if count is None else count, words_of)

    def small_numbers(self, unknown: str) -> list[str]:
        """0 to 4, where one character also says that one or two empty cells follow."""

        def words_of(part: re.Match[str]) -> list[str]:
            if part[0] == ".":
                return [unknown]
            empties, number = divmod(value := int(part[0], 36), 5)
            return [EMPTY] * (value - 15) if value > 15 else [str(number), *[EMPTY] * empties]

        return self.read(_SMALL_NUMBER, self.width * self.height, words_of, spare=2)

    def packed(self, count: int, symbols: str, per_digit: int) -> list[str]:
        """A few symbols in each digit, the first the weightiest."""
        base = len(symbols)

        def words_of(part: re.Match[str]) -> list[str]:
            return [symbols[int(part[0], 36) // base**place % base] for place in reversed(range(per_digit))]

        return self.read(re.compile(f"[{DIGITS[: base**per_digit]}]"), count, words_of, spare=per_digit)

    def regions(self) -> list[str]:
        """From a bit for each side between two cells: first those in the rows, then those in the columns."""
        width, cells = self.width, self.width * self.height
        across = [(cell, cell + 1) for cell in range(cells) if (cell + 1) % width]
        down = [(cell, cell + width) for cell in range(cells - width)]
        sides = list(zip(across + down, self.packed(len(across), ".|", 5) + self.packed(len(down), ".|", 5)))
        leader = list(range(cells))

        def leader_of(cell: int) -> int:
            while leader[cell] != cell:
                leader[cell] = cell = leader[leader[cell]]
            return cell

        for (first, second), side in sides:
            if side == EMPTY:
                leader[leader_of(first)] = leader_of(second)
        labels = labelled_pieces(list(map(leader_of, range(cells))), width, self.height)
        if any(side != EMPTY and labels[first] == labels[second] for (first, second), side in sides):
            raise InvalidPuzzle("the link has a border inside a region, which may be a rule")
        return list(map(str, labels))


def with_gaps(words: Sequence[str], write: Callable[[str], str], first_letter: str = "g") -> str:
    """Each word as `write` has it, and a letter for each stretch of empty cells."""
    letters = DIGITS[DIGITS.index(first_letter) :]
    parts: list[str] = []
    for is_empty, run in groupby(words, EMPTY.__eq__):
        stretch = list(run)
        whole, rest = divmod(len(stretch), len(letters))
        parts += [letters[-1] * whole + letters[rest - 1] * bool(rest)] if is_empty else map(write, stretch)
    return "".join(parts)


def numbers(words: Sequence[str]) -> str:
    """The inverse of `Address.numbers`."""

    def write(word: str) -> str:
        number = 0 if word == "?" else int(word)
        if number >= 16**3:
            raise ConvertError(f"a link can't hold the number {word}")
        return (
            "." if word == "?" else f"{number:x}" if number < 16 else f"-{number:x}" if number < 256 else f"+{number:x}"
        )

    return with_gaps(words, write)


def small_numbers(words: Sequence[str]) -> str:
    """The inverse of `Address.small_numbers`."""
    rest, parts = list(reversed(words)), []
    while rest:
        word = rest.pop()
        empties = 0
        while word.isdigit() and empties < 2 and rest[-1:] == [EMPTY]:
            rest.pop()
            empties += 1
        parts.append(DIGITS[int(word) + 5 * empties] if word.isdigit() else word)
    return with_gaps(parts, lambda part: part if part.isalnum() else ".")


def packed(words: Sequence[str], symbols: str, per_digit: int) -> str:
    """The inverse of `Address.packed`."""
    digits = "".join(str(symbols.index(word)) for word in words)
    groups = (digits[start : start + per_digit].ljust(per_digit, "0") for start in range(0, len(digits), per_digit))
    return "".join(DIGITS[int(group, len(symbols))] for group in groups)


def regions(region_of: Sequence[int], width: int) -> str:
    """The inverse of `Address.regions`."""
    across = [".|"[region_of[cell] != region_of[cell + 1]] for cell in range(len(region_of)) if (cell + 1) % width]
    down = [".|"[above != below] for above, below in zip(region_of, region_of[width:])]
    return packed(across, ".|", 5) + packed(down, ".|", 5)
