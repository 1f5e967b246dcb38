"""Symmetry. A turn or mirror that maps the puzzle onto itself maps solutions to solutions, so a unique
solution is its own image. These steps are sound only once the puzzle is known to be unique."""

from collections.abc import Iterator

from starcert_puzzles.bits import bits_of, members_of
from starcert_service.grade.technique import Deduction

from .position import StarPosition


def _premise(symmetry: str) -> str:
    return f"the puzzle is unique and is its own {symmetry}, so its solution is too"


def _has(cells: int, cell: int) -> int:
    return (cells >> cell) & 1


def mirror_marks(position: StarPosition) -> Iterator[Deduction]:
    """An open cell takes the mark of its image, since the solution is the same in both."""
    for symmetry, image in position.symmetries:
        decided = [cell for cell in members_of(position.open) if not _has(position.open, image[cell])]
        if decided:
            stars = bits_of(cell for cell in decided if _has(position.stars, image[cell]))
            dots = bits_of(decided) & ~stars
            originals = bits_of(image[cell] for cell in decided)
            reason = f"{_premise(symmetry)}: the marks at {position.say(originals)} have their images"
            yield Deduction(stars, dots, originals, [], reason)


def sees_its_image(position: StarPosition) -> Iterator[Deduction]:
    """A star's image is a star too. So a cell whose shadow falls on its own image is a dot."""
    for symmetry, image in position.symmetries:
        dots = bits_of(cell for cell in members_of(position.open) if _has(position.shadow(cell), image[cell]))
        if dots:
            originals = bits_of(image[cell] for cell in members_of(dots))
            yield Deduction(0, dots, originals, [], f"{_premise(symmetry)}: no star can see its own image")


def diagonal_parity(position: StarPosition) -> Iterator[Deduction]:
    """Under a diagonal mirror, stars off the diagonal pair up. So its own number of stars is odd if the total is.

    That settles its last open cell. And if its parity is right already, it takes more stars only in
    pairs: where no two fit, its open cells are dots.
    """
    total = position.n * position.k
    parity = "odd" if total % 2 else "even"
    for symmetry, image in position.symmetries:
        if "diagonal" not in symmetry:
            continue
        diagonal = bits_of(cell for cell, its_image in enumerate(image) if cell == its_image)
        free = diagonal & position.open
        parity_is_right = (diagonal & position.stars).bit_count() % 2 == total % 2
        reason = f"{_premise(symmetry)}: stars off the diagonal pair up, and it has an {parity} number"
        if free.bit_count() == 1:
            if parity_is_right:
                yield Deduction(0, free, diagonal, [], reason)
            else:
                yield Deduction(free, 0, diagonal, [], reason)
        elif free and parity_is_right and _all_see_each_other(position, free):
            yield Deduction(0, free, diagonal, [], f"{reason}; only one more would fit")


def _all_see_each_other(position: StarPosition, cells: int) -> bool:
    """The only one of these cells that each doesn't see is itself."""
    return all((cells & ~position.sight(cell)) == (1 << cell) for cell in members_of(cells))
