"""One grid, ready to draw."""

from dataclasses import dataclass, field, replace

from ..grid import Cell

VOID = "*"


@dataclass
class Panel:
    width: int
    title: str = ""
    labels: str = ""  # row-major regions; a border is drawn wherever they differ
    givens: str = ""  # row-major x . 0 1, with ? for nothing
    marks: str = ""
    # "focus" is ringed (what changes or differs); "reason" is hatched (what that rests on).
    highlights: dict[Cell, str] = field(default_factory=dict)
    signs: dict[tuple[Cell, Cell], str] = field(default_factory=dict)

    @property
    def height(self) -> int:
        return len(self.labels) // self.width

    def label(self, row: int, column: int) -> str:
        inside = 0 <= row < self.height and 0 <= column < self.width
        return self.labels[row * self.width + column] if inside else ""

    def symbol(self, cell: Cell) -> tuple[str, bool]:
        """What the cell shows, and whether it is a given."""
        if self.givens and self.givens[cell] != "?":
            return self.givens[cell], True
        return self.marks[cell].strip("?") if self.marks else "", False

    def colours(self) -> dict[str, int]:
        """A number for each region; none if the board is regionless."""
        labels = sorted(set(self.labels) - {VOID})
        return {label: at for at, label in enumerate(labels)} if len(labels) > 1 else {}

    def captions(self) -> dict[Cell, str]:
        """Each region's label, in its first cell."""
        return {self.labels.index(label): label for label in self.colours()}


def titled(panels: list[Panel], title: str) -> list[Panel]:
    return [replace(panel, title=", ".join(filter(None, [title, panel.title]))) for panel in panels]


def stars_only(solution: str) -> str:
    """A whole solution is easier to read without its dots."""
    return solution.replace(".", "?")
