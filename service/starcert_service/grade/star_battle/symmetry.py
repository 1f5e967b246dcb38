"""Symmetry. A turn or mirror that maps the puzzle onto itself maps solutions to solutions, so a unique
solution is its own image. These steps are sound only once the puzzle is known to be unique."""

from collections.abc import Iterator

from starcert_puzzles.grid import bits_of, cells_of

from ..technique import Deduction
from .position import StarPosition


def _since(name: str) -> str:
    return f"the puzzle is unique and is its own {name}, so its solution is too"


def mirror_marks(at: StarPosition) -> Iterator[Deduction]:
    for name, image in at.symmetries:
        decided = [cell for cell in cells_of(at.open) if not at.open >> image[cell] & 1]
        if decided:
            stars = bits_of(cell for cell in decided if at.stars >> image[cell] & 1)
            originals = bits_of(image[cell] for cell in decided)
            reason = f"{_since(name)}: the marks at {at.say(originals)} have their images"
            yield Deduction(stars, bits_of(decided) & ~stars, originals, [], reason)


def sees_its_image(at: StarPosition) -> Iterator[Deduction]:
    for name, image in at.symmetries:
        if dots := bits_of(cell for cell in cells_of(at.open) if at.shadow(cell) >> image[cell] & 1):
            originals = bits_of(image[cell] for cell in cells_of(dots))
            yield Deduction(0, dots, originals, [], f"{_since(name)}: no star can see its own image")


def diagonal_parity(at: StarPosition) -> Iterator[Deduction]:
    for name, image in at.symmetries:
        if "diagonal" not in name:
            continue
        diagonal = bits_of(cell for cell, its in enumerate(image) if cell == its)
        free, lacking = diagonal & at.open, (at.n * at.k - (diagonal & at.stars).bit_count()) % 2
        reason = (
            f"{_since(name)}: stars off the diagonal pair up, and it has an {('even', 'odd')[at.n * at.k % 2]} number"
        )
        if free.bit_count() == 1:
            yield Deduction(free * lacking, free * (1 - lacking), diagonal, [], reason)
        elif free and not lacking and all(free & ~at.sight(cell) == 1 << cell for cell in cells_of(free)):
            yield Deduction(0, free, diagonal, [], f"{reason}; only one more would fit")
