"""Arrows, built from the last to leave to the first. Each new arrow is free, so the board always clears."""

from collections.abc import Iterator
from random import Random

from starcert_puzzles.families.arrows.puzzle import HEADINGS, Arrows
from starcert_puzzles.grid import Cell, cell_name, sides
from starcert_service.api.options import GenerateOptions
from starcert_service.families.arrows.grade import tier_of
from starcert_service.generate.generator import Failed, Generator

_LONGEST_BODY = 7
_TRIES = 30  # for each arrow
_MOST_WAVES = 26  # that a tier alone asks for


class _Board:
    """The arrows so far."""

    def __init__(self, side: int) -> None:
        self.side = side
        self.free = set(range(side * side))
        self.arrows: list[dict[str, object]] = []
        self.waves = 0
        self._waves_behind = dict.fromkeys(self.free, 0)  # by cell: the longest chain of arrows that waits for it

    def ahead(self, head: Cell, heading: str) -> list[Cell]:
        (row, column), (down, across) = divmod(head, self.side), HEADINGS[heading]
        line = [(row + n * down, column + n * across) for n in range(1, self.side)]
        return [r * self.side + c for r, c in line if 0 <= r < self.side and 0 <= c < self.side]

    def chain_behind(self, body: list[Cell]) -> int:
        """How many waves an arrow there would take, with all that would wait for it."""
        return 1 + max(map(self._waves_behind.__getitem__, body))

    def random_arrows(self, chance: Random, most_waves: int) -> Iterator[tuple[list[Cell], str]]:
        """Some that could leave at once. Each points the way that its last step goes."""
        heads = [(cell, heading) for cell in sorted(self.free) for heading in HEADINGS]
        for head, heading in chance.sample(heads, len(heads)):
            line = self.ahead(head, heading)
            down, across = HEADINGS[heading]
            neck = head - down * self.side - across
            if not self.free.issuperset([*line, neck]) or neck not in sides(self.side, self.side)[head]:
                continue
            body = [neck, head]
            for _ in range(chance.randrange(_LONGEST_BODY - 1)):
                onward = [
                    it for it in sides(self.side, self.side)[body[0]] if it in self.free and it not in body + line
                ]
                body[:0] = chance.sample(onward, min(1, len(onward)))
            if self.chain_behind(body) <= most_waves:
                yield body, heading

    def add(self, body: list[Cell], heading: str) -> None:
        chain = self.chain_behind(body)
        self.waves = max(self.waves, chain)
        self.free.difference_update(body)
        self.arrows.append({"cells": [cell_name(cell, self.side) for cell in body], "heading": heading})
        for cell in self.ahead(body[-1], heading):
            self._waves_behind[cell] = max(self._waves_behind[cell], chain)


def _make(options: GenerateOptions, chance: Random) -> Arrows:
    """It lengthens the longest chain until that has enough waves, and then fills the board, from the inside out."""
    in_tier = [waves for waves in range(2, _MOST_WAVES + 1) if tier_of(waves) == options.tier]
    wanted = options.depth or chance.choice([waves for waves in in_tier if waves <= 2 * options.size] or in_tier or [0])
    board = _Board(options.size)

    def merit(arrow: tuple[list[Cell], str]) -> tuple[int, int]:
        body, heading = arrow
        return board.chain_behind(body) if board.waves < wanted else 0, len(board.ahead(body[-1], heading))

    while tried := [arrow for _, arrow in zip(range(_TRIES), board.random_arrows(chance, wanted or options.size**2))]:
        board.add(*max(tried, key=merit))
    if options.depth not in (0, board.waves):
        raise Failed(f"it came out with {board.waves} waves")
    puzzle = Arrows(options.size, options.size, board.arrows)
    return puzzle.with_answer(puzzle.to_text((1 << len(board.arrows)) - 1))


GENERATOR = Generator(_make, sizes=range(3, 33), usual_size=8, takes=("depth",))
