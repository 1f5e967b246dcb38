"""The rules of LITS"""

from typing import Any

from .board import NUMBER, Board, GenreLowering
from .registry import family
from .rules import Rules


def tetrominoes(board: Board, region: list[int]) -> list[tuple[int, ...]]:
    """Every four cells of a region that hang together, sorted."""
    inside = set(region)
    pieces = {frozenset([cell]) for cell in region}
    for _ in range(3):
        grown = ((piece, other) for piece in pieces for cell in piece for other in board.beside[cell])
        pieces = {piece | {other} for piece, other in grown if other in inside and other not in piece}
    return sorted(tuple(sorted(piece)) for piece in pieces)


def letter_of(piece: tuple[int, ...], board: Board) -> str:
    """By the most cells that it has in one line, and the most neighbours that one cell has."""
    rows, columns = zip(*(divmod(cell, board.width) for cell in piece))
    longest = max(*map(rows.count, rows), *map(columns.count, columns))
    if longest == 3:
        return "T" if any(len(set(board.beside[cell]).intersection(piece)) == 3 for cell in piece) else "L"
    return "I" if longest == 4 else "O" if len(set(rows)) == len(set(columns)) else "S"


@family("lits")
def lits(regions: Any, givens: Any) -> Rules:
    """Each region has one piece, and two that are neighbours differ in their letters."""
    board = Board(regions, NUMBER)
    lowering = GenreLowering(board.names, givens)
    lowering.sea(board)
    letters_at: dict[str, range] = {}
    for region in board.regions():
        pieces = [(piece, letter) for piece in tetrominoes(board, region) if (letter := letter_of(piece, board)) != "O"]
        chosen = lowering.new_variables(len(pieces))
        letters = letters_at[board.at[region[0]]] = lowering.new_variables(4)
        lowering.one_of(list(chosen))
        lowering.exactly((cell + 1 for cell in region), 4)
        covering = {cell: [-cell - 1] for cell in region}
        of_letter = {letter: [-helper] for letter, helper in zip("LITS", letters)}
        for helper, (piece, letter) in zip(chosen, pieces):
            of_letter[letter].append(helper)
            for cell in piece:
                covering[cell].append(helper)
        for literals in (*covering.values(), *of_letter.values()):
            lowering.one_of(literals)
    for first, second in board.pairs:
        if board.at[first] != board.at[second]:
            both = zip(letters_at[board.at[first]], letters_at[board.at[second]])
            lowering.add_clauses([-first - 1, -second - 1, -one, -other] for one, other in both)
    return lowering.finished()
