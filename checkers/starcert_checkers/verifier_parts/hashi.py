"""The rules of Hashi"""

from typing import Any

from .board import EMPTY, Board, GenreLowering
from .registry import family
from .rules import Rules


@family("hashi")
def hashi(grid: Any, givens: Any) -> Rules:
    """Islands that see each other have 0, 1 or 2 bridges. None cross, they meet the numbers, and they join all."""
    board = Board(grid, r"[0-8]|\?")
    spans = []  # two islands, and the water between
    for island, _ in board.clues:
        for ray in (board.ray(island, "e"), board.ray(island, "s")):
            length = next((at for at, cell in enumerate(ray) if board.at[cell] != EMPTY), None)
            if length is not None:
                spans.append((island, ray[length], ray[:length]))
    words = [f"{board.names[first]}-{board.names[second]}={bridges}" for first, second, _ in spans for bridges in "012"]
    lowering = GenreLowering(words, givens)
    bridges_at: dict[int, list[int]] = {island: [] for island, _ in board.clues}
    crossed_by: dict[int, int] = {}
    for none, (first, second, water) in zip(range(1, len(words), 3), spans):
        lowering.one_of([none, none + 1, none + 2])
        bridges_at[first] += [-none, none + 2]  # a first bridge, and a second
        bridges_at[second] += [-none, none + 2]
        lowering.add_clauses([crossed_by[cell], none] for cell in water if crossed_by.setdefault(cell, none) != none)
    for island, word in board.clues:
        if word != "?":
            lowering.exactly(bridges_at[island], int(word))
    node = {island: at for at, island in enumerate(bridges_at, 1)}
    edges = [(node[first], node[second], -3 * at - 1) for at, (first, second, _) in enumerate(spans)]
    lowering.connected([lowering.always] * len(node), edges)
    return lowering.finished()
