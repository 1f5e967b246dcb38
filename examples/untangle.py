"""A game that is proved by play: drag the pins until no threads cross.

    python examples/untangle.py 7
    starcert sweep --seeds 1..1000 --at-least 75 -- python examples/untangle.py {seed}

A level is built backwards from a drawing without crossings, so it can always be won. What is in question is whether a
player who only looks one drag ahead wins it. Now and then that player gets stuck, and the level does not pass.
"""

import json
import random
import sys
from dataclasses import dataclass
from itertools import combinations, product

Point = tuple[int, int]
Thread = tuple[int, int]  # the pins at its ends
Drag = tuple[int, Point]  # a pin, and the hole that it goes to

HOLES = [(x, y) for x, y in product(range(7), repeat=2)]
PINS = 8
THREADS = 11


def side(start: Point, end: Point, point: Point) -> int:
    """Positive if the point is left of the line, negative if right, and 0 if on it. Integers keep it exact."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def lies_between(start: Point, end: Point, point: Point) -> bool:
    """Whether the point is on the segment, and not at one of its ends."""
    return min(start, end) < point < max(start, end) and side(start, end, point) == 0


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the segments ab and cd meet anywhere but at an end that they share."""
    if side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0:
        return True
    return lies_between(a, b, c) or lies_between(a, b, d) or lies_between(c, d, a) or lies_between(c, d, b)


@dataclass(frozen=True)
class Game:
    """The engine. Each pin sits in a hole of its own, and the game is won when there are no crossings."""

    pins: tuple[Point, ...]
    threads: tuple[Thread, ...]

    def crossings(self) -> int:
        """How many pairs of threads cross."""
        segments = [(self.pins[start], self.pins[end]) for start, end in self.threads]
        return sum(cross(*one, *other) for one, other in combinations(segments, 2))

    def after(self, pin: int, hole: Point) -> "Game":
        """The game after one drag."""
        if hole not in HOLES or hole in self.pins:
            raise ValueError(f"{hole} is not a free hole")
        return Game((*self.pins[:pin], hole, *self.pins[pin + 1 :]), self.threads)


def build_level(seed: str) -> Game:
    """Draws threads that don't cross, and then scatters the pins."""
    chance = random.Random(seed)
    drawing = Game(tuple(chance.sample(HOLES, PINS)), ())
    candidates = [(start, end) for start, end in combinations(range(PINS), 2)]
    chance.shuffle(candidates)
    for thread in candidates:
        fuller = Game(drawing.pins, (*drawing.threads, thread))
        if len(fuller.threads) <= THREADS and not fuller.crossings():
            drawing = fuller
    return Game(tuple(chance.sample(HOLES, PINS)), drawing.threads)


def play_greedily(game: Game) -> list[Drag]:
    """Always makes the drag that leaves the fewest crossings, and stops when none helps."""
    drags: list[Drag] = []
    while game.crossings():
        choices = [(pin, hole) for pin in range(len(game.pins)) for hole in HOLES if hole not in game.pins]
        fewest, best = min((game.after(*drag).crossings(), drag) for drag in choices)
        if fewest >= game.crossings():
            break
        drags.append(best)
        game = game.after(*best)
    return drags


def replay(seed: str, drags: list[Drag]) -> dict[str, int]:
    """Makes the drags on a fresh copy of the level, so that nothing rests on the player's word."""
    game = build_level(seed)
    at_first = game.crossings()
    for drag in drags:
        game = game.after(*drag)
    left = game.crossings()
    passed = at_first > 0 and left == 0  # a level that starts untangled is no puzzle
    return {"passed": passed, "par": len(drags), "crossings": at_first, "crossings_left": left}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: python untangle.py SEED")
    seed = sys.argv[1]
    print(json.dumps(replay(seed, play_greedily(build_level(seed)))))
