"""A genre's statement in the making, with the rules that several genres share."""

from collections.abc import Iterable, Mapping, Sequence

from ..grid import Cell, column_name, sides
from .grid_puzzle import names_of_cells
from .statement import BOOL, Constraint, Domain, Statement, opposite
from .word_grids import DIRECTIONS


def exactly(literals: Iterable[str], total: int) -> Constraint:
    """So many of the literals are true."""
    return {"count": list(literals), "min": total, "max": total}


def either(*literals: str) -> Constraint:
    """At least one is true."""
    return {"any": list(literals)}


class Stating:
    """Each rule has a name, by which hints speak of it."""

    def __init__(self, shown: Mapping[str, Domain], shape: tuple[int, int]) -> None:
        self.width, self.height = shape
        self.names = names_of_cells(*shape)
        self.beside = sides(*shape)
        self._shown = list(shown)
        self._variables = dict(shown)
        self._rules: list[Constraint] = []
        self._rule_names: list[str] = []
        self._clues: dict[str, Sequence[Constraint]] = {}

    def helper(self, name: str) -> str:
        """A new bool that is no part of the answer."""
        self._variables[name] = BOOL
        return name

    def rule(self, name: str, *constraints: Constraint) -> None:
        """These always hold."""
        self._rules += constraints
        self._rule_names += [name] * len(constraints)

    def clue(self, name: str, *constraints: Constraint) -> None:
        """A setter could strike these out."""
        self._clues[name] = constraints

    def statement(self) -> Statement:
        """All that has been stated."""
        return Statement(self._variables, self._shown, self._rules, self._clues, self._rule_names)

    def lines(self) -> dict[str, list[Cell]]:
        """The rows and the columns, by name."""
        cells = list(range(self.width * self.height))
        rows = {f"row {row + 1}": cells[row * self.width : (row + 1) * self.width] for row in range(self.height)}
        return rows | {f"column {column_name(column)}": cells[column :: self.width] for column in range(self.width)}

    def ray(self, cell: Cell, direction: str) -> list[Cell]:
        """The cells from beside this one to the edge."""
        (row, column), (down, across) = divmod(cell, self.width), DIRECTIONS[direction]
        cells = []
        while 0 <= (row := row + down) < self.height and 0 <= (column := column + across) < self.width:
            cells.append(row * self.width + column)
        return cells

    def hang_together(self, name: str, literal_at: Mapping[Cell, str]) -> None:
        """The cells whose literals are true form one piece."""
        names = self.names
        pairs = [[names[a], names[b]] for a in literal_at for b in self.beside[a] if a < b and b in literal_at]
        self.rule(name, {"connected": {names[cell]: it for cell, it in literal_at.items()}, "edges": pairs})

    def shade_apart(self, cells: Iterable[Cell]) -> None:
        """No two of these cells that are neighbours are both shaded."""
        names, among = self.names, set(cells)
        pairs = ((cell, other) for cell in sorted(among) for other in self.beside[cell] if cell < other in among)
        self.rule("the rule that shaded cells don't touch", *(either(f"!{names[a]}", f"!{names[b]}") for a, b in pairs))

    def keep_the_rest_whole(self) -> None:
        """Shaded cells are apart, and the others hang together."""
        self.shade_apart(range(len(self.names)))
        self.hang_together("the rule that unshaded cells hang together", dict(enumerate(map(opposite, self.names))))

    def shade_a_sea(self) -> None:
        """The shaded cells hang together, and fill no square of two by two."""
        names, width = self.names, self.width
        for cell in range(len(names) - width):
            if (cell + 1) % width:
                block = (f"!{names[cell + step]}" for step in (0, 1, width, width + 1))
                self.rule(f"the ban on a shaded 2x2 from {names[cell]}", either(*block))
        self.hang_together("the rule that shaded cells hang together", dict(enumerate(names)))
