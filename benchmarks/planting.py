"""Quick, rough Star Battle puzzles and candidates, for benchmarks and tests. Books come from `starcert generate`.

It plants a solution and grows boards around it. While starcert finds a second solution, it gives one
of that solution's stars to another region, which ends that solution and keeps the planted one.
A puzzle is kept if it is unique and needs every board. Candidates travel in batches, which is where
a server's throughput comes from.
"""

import random
import string
from collections.abc import Iterator
from dataclasses import dataclass

import starcert

Board = list[int]  # each cell's region


def beside(cell: int, size: int) -> list[int]:
    """The cells that share an edge with this one."""
    row, column = divmod(cell, size)
    places = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
    return [r * size + c for r, c in places if 0 <= r < size and 0 <= c < size]


def is_whole(cells: set[int], size: int) -> bool:
    """Whether the cells are connected."""
    reached = [min(cells)]
    left = cells - set(reached)
    for cell in reached:  # the list grows as it is walked
        reached += left.intersection(beside(cell, size))
        left.difference_update(beside(cell, size))
    return not left


def _grow_patches(seeds: list[int], size: int, chance: random.Random) -> dict[int, int]:
    """Fills the grid with a connected patch around each seed cell. Maps each cell to its patch's seed."""
    patch_of = {seed: seed for seed in seeds}
    frontier = list(seeds)
    while frontier:
        cell = frontier.pop(chance.randrange(len(frontier)))
        free = [other for other in beside(cell, size) if other not in patch_of]
        if free:
            taken = chance.choice(free)
            patch_of[taken] = patch_of[cell]
            frontier += [cell, taken]
    return patch_of


def _join_patches(patch_of: dict[int, int], size: int, stars: int, chance: random.Random) -> Board | None:
    """Makes each region from `stars` neighbouring patches. None if some region runs out of neighbours."""
    neighbours: dict[int, set[int]] = {patch: set() for patch in patch_of.values()}
    for cell, patch in patch_of.items():
        neighbours[patch].update(patch_of[other] for other in beside(cell, size))
    region_of: dict[int, int] = {}

    def free_neighbours(patch: int) -> set[int]:
        return neighbours[patch] - set(region_of)

    for region in range(size):
        members: list[int] = []
        while len(members) < stars:
            if members:
                options = {patch for member in members for patch in free_neighbours(member)}
            else:
                options = set(neighbours) - set(region_of)
            if not options:
                return None
            # The most hemmed-in patch goes first, so that few are left stranded. Chance breaks ties.
            chosen = min(sorted(options), key=lambda patch: len(free_neighbours(patch)) + chance.random())
            region_of[chosen] = region
            members.append(chosen)
    return [region_of[patch_of[cell]] for cell in range(size * size)]


def grow_board(solution: str, size: int, stars: int, chance: random.Random) -> Board:
    """A patch around each star; then neighbouring patches are joined, `stars` at a time."""
    seeds = [cell for cell, symbol in enumerate(solution) if symbol == "x"]
    while True:
        patch_of = _grow_patches(seeds, size, chance)
        board = _join_patches(patch_of, size, stars, chance)
        if board is not None:
            return board


@dataclass
class Candidate:
    """Boards around a planted solution, which may still have other solutions."""

    solution: str
    boards: list[Board]
    size: int
    stars: int
    repairs: int = 0

    def puzzle(self) -> starcert.StarBattle:
        boards = ["".join(string.ascii_letters[region].swapcase() for region in board) for board in self.boards]
        return starcert.StarBattle(boards, self.stars, answer=self.solution)

    def rule_out(self, other: str, chance: random.Random) -> bool:
        """Moves a star of the other solution to a neighbouring region, if some region can spare one."""
        cells = [cell for cell, pair in enumerate(zip(self.solution, other)) if pair == (".", "x")]
        moves = [
            (board, cell, board[near]) for board in self.boards for cell in cells for near in beside(cell, self.size)
        ]
        chance.shuffle(moves)
        for board, cell, region in moves:
            if region != board[cell]:
                rest = {at for at, owner in enumerate(board) if owner == board[cell] and at != cell}
                if is_whole(rest, self.size):
                    board[cell] = region
                    self.repairs += 1
                    return True
        return False


def generate(
    client: starcert.Client, size: int, stars: int, boards: int, seed: int, batch: int = 32
) -> Iterator[starcert.StarBattle]:
    """Different puzzles, without end; the same ones for the same seed."""
    chance = random.Random(seed)
    seen = set[str]()
    plants = client.sample(starcert.StarBattle("A" * size * size, stars), 100, seed)
    if not plants:
        raise starcert.InvalidArgument(f"no {size}x{size} grid has room for {stars} stars in each line")
    max_repairs = 4 * size * size  # a candidate that needs more is dropped
    candidates: list[Candidate] = []
    while True:
        for solution in chance.choices(plants, k=batch - len(candidates)):
            grown = [grow_board(solution, size, stars, chance) for _ in range(boards)]
            candidates.append(Candidate(solution, grown, size, stars))
        puzzles = [candidate.puzzle() for candidate in candidates]
        results = client.check_many(puzzles, known=True, needed=True)
        unfinished = []
        for candidate, puzzle, result in zip(candidates, puzzles, results):
            if result.other and candidate.repairs < max_repairs and candidate.rule_out(result.other, chance):
                unfinished.append(candidate)
            elif result.needed and all(result.needed) and puzzle.canonical_key not in seen:
                seen.add(puzzle.canonical_key)
                puzzle.name = f"{size}x{size}-{seed}-{len(seen)}"
                yield puzzle
        candidates = unfinished
