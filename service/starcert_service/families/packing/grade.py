"""Packing's techniques. Each step places a piece, unless no cell has just one way that survives a trial."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from starcert_puzzles.bits import bits_of, members_of
from starcert_puzzles.families.packing.puzzle import Packing
from starcert_puzzles.grid import column_name
from starcert_puzzles.words import counted, in_full
from starcert_service.grade.refutation import by_walking_or_cases
from starcert_service.grade.technique import Consequence, Deduction, Position, Techniques
from starcert_service.grade.technique import Technique as Row

_MOST_WAYS_TO_READ = 16
Forced = tuple[int, str]  # some placements, and why; none for a contradiction


class Laying(Position):
    """A placement is *open* unless a piece that lies overlaps it, or has used up its shape."""

    def __init__(self, puzzle: Packing, marks: str, work: int) -> None:
        super().__init__(puzzle, marks, work)
        self.unit_names, self.board_of = [], []
        self.pay(len(puzzle.placements))
        self._placements = list(puzzle.placements.items())
        covering: dict[int, list[int]] = {cell: [] for cell in puzzle.open_cells}
        for at, (cells, _) in enumerate(self._placements):
            for cell in cells:
                covering[cell].append(at)
        self._over = {cell: bits_of(ways) for cell, ways in covering.items()}
        self.covering = {puzzle.names[cell]: ways for cell, ways in self._over.items()}
        self._of_kind = {
            kind: (
                column_name(at).lower(),
                count,
                bits_of(i for i, (_, it) in enumerate(self._placements) if it == kind),
            )
            for at, (kind, count) in enumerate(puzzle.kinds.items())
        }
        self._struck = (1 << len(self._placements)) - 1 & ~self.open & ~self.stars
        self._area = sum(len(kind) * count for kind, count in puzzle.kinds.items())
        self.mark(self.stars, 0)

    def mark(self, stars: int, dots: int) -> None:
        super().mark(stars, dots)
        self._struck |= dots
        self.open = self.left_by(stars, self.stars, self.open)

    def left_by(self, new: int, laid: int, free: int) -> int:
        """What stays open of `free` once the new placements have joined those that are laid."""
        for cells, kind in (self._placements[at] for at in members_of(new)):
            _, count, ways = self._of_kind[kind]
            free &= ~ways if (laid & ways).bit_count() >= count else ~new
            for cell in cells:
                free &= ~self._over[cell]
        return free

    def piece(self, placement: int) -> str:
        """By its letter in the list of pieces."""
        return f"piece {self._of_kind[self._placements[placement.bit_length() - 1][1]][0]}"

    def forced(self, laid: int, free: int) -> Iterator[Forced]:
        """Contradictions come first."""
        self.pay(len(self.covering) * (1 + len(self._placements) // 2_000))
        bare = {name: ways & free for name, ways in self.covering.items() if not ways & laid}
        for name in (name for name, ways in bare.items() if not ways):
            yield 0, f"nothing can cover {name}{self._say_struck(laid, self.covering[name])}"
        for letter, count, ways in self._of_kind.values():
            if (ways & (free | laid)).bit_count() < count:
                yield 0, f"piece {letter} has no room{self._say_struck(laid, ways)}"
        for name, ways in bare.items():
            if ways.bit_count() == 1:
                struck = self._say_struck(laid, self.covering[name])
                yield ways, f"only {self.piece(ways)} can cover {name}, and in only one way{struck}"
        for letter, count, ways in self._of_kind.values():
            if (left := ways & free).bit_count() == count - (ways & laid).bit_count() > 0:
                yield left & -left, f"piece {letter} fits nowhere else{self._say_struck(laid, ways)}"

    def _say_struck(self, laid: int, ways: int) -> str:
        """A picture doesn't show which ways the steps have ruled out, so a reason says when it rests on those."""
        struck = ways & self._struck
        return " (earlier steps have ruled out the rest)" if struck and self.left_by(laid, laid, struck) else ""

    def contradiction(self) -> Deduction | None:
        if self._area != len(self.covering):
            return Deduction(
                0, 0, 0, [], f"the pieces cover {counted(self._area, 'cell')}, but {len(self.covering):,} are open"
            )
        ways, reason = next(self.forced(self.stars, self.open), (1, ""))
        return None if ways else Deduction(0, 0, 0, [], reason)

    def trial(self, placement: int, most_forced: int) -> tuple[list[Consequence], str] | None:
        """The pieces that follow from this one, and the contradiction that they come to, if they do."""
        chain, laid, free = [Consequence(placement, 0, "")], self.stars, self.open
        while len(chain) <= most_forced + 1:
            laid |= chain[-1].stars
            free = self.left_by(chain[-1].stars, laid, free)
            if (step := next(self.forced(laid, free), None)) is None:
                break
            if not step[0]:
                return chain, step[1]
            chain.append(Consequence(step[0], 0, step[1]))
        return None

    def say_failure(self, chain: list[Consequence], ending: str) -> str:
        links = "".join(f"{self.say(link.stars)} follows ({link.reason}); then " for link in chain[1:])
        return f"with {self.piece(chain[0].stars)} on {self.say(chain[0].stars)}, {links}{ending}"


def _only_way(position: Laying) -> Iterator[Deduction]:
    return (Deduction(way, 0, 0, [], why) for way, why in position.forced(position.stars, position.open) if way)


def _only_way_that_works(position: Laying, most_forced: int, most_ways: int) -> Iterator[Deduction]:
    choices = [(name, ways & position.open) for name, ways in position.covering.items() if ways & position.open]
    for name, ways in sorted(choices, key=lambda choice: choice[1].bit_count()):
        if ways.bit_count() > most_ways:
            return
        failures = list(filter(None, (position.trial(1 << way, most_forced) for way in members_of(ways))))
        if 0 < len(failures) == ways.bit_count() - 1:
            others = in_full(f"({position.say_failure(*failure)})" for failure in failures)
            failed = sum(chain[0].stars for chain, _ in failures)
            yield Deduction(ways & ~failed, 0, 0, [], f"every other way to cover {name} fails: {others}")


def _holes(position: Laying) -> Iterator[Deduction]:
    """The ways to cover one cell that fail at once. The cell that loses the largest share of its ways comes first."""
    faults = {1 << way: it[1] for way in members_of(position.open) if (it := position.trial(1 << way, 0))}
    failing = sum(faults)
    choices = [(name, ways & position.open) for name, ways in position.covering.items() if ways & failing]
    for name, ways in sorted(choices, key=lambda choice: _rank(choice[1], failing)):
        ways_to: dict[str, int] = defaultdict(int)
        for way in members_of(ways & failing):
            ways_to[faults[1 << way]] |= 1 << way
        said = (f"with {in_full(position.names(some), 'or')}, {fault}" for fault, some in ways_to.items())
        yield Deduction(0, ways & failing, 0, [], f"some ways to cover {name} fail at once ({'; '.join(said)})")


def _rank(ways: int, failing: int) -> tuple[bool, float]:
    """A step that is too long to read comes last."""
    lost = (ways & failing).bit_count()
    return lost > _MOST_WAYS_TO_READ, -lost / ways.bit_count()


def _dead_placement(position: Laying) -> Iterator[Deduction]:
    """Those over the cells with the fewest ways come first, since they soonest let a piece be placed."""
    tried = 0
    for ways in sorted((ways & position.open for ways in position.covering.values()), key=int.bit_count):
        for way in members_of(ways & ~tried):
            if failure := position.trial(1 << way, 10**6):
                yield Deduction(0, 1 << way, 0, [], position.say_failure(*failure), failure[0])
        tried |= ways


_ROWS = [
    Row("only way", "Beginner", 2, _only_way),
    Row("only way without a hole", "Medium", 10, partial(_only_way_that_works, most_forced=0, most_ways=12)),
    Row("only way that works", "Hard", 30, partial(_only_way_that_works, most_forced=3, most_ways=16)),
    Row("holes", "Hard", 15, _holes),
    Row("dead placement", "Expert", 20, _dead_placement),
]

TABLE = Techniques[Packing](Laying, _ROWS, refute=by_walking_or_cases)
