"""What an audit needs to know about Star Battle: its repairs. Its conflicts are in star_conflicts.py."""

from collections.abc import Iterator
from functools import partial

from starcert_puzzles.families.star_battle.puzzle import StarBattle, regionless
from starcert_puzzles.families.star_battle.rules import VOID, regions
from starcert_puzzles.grid import cell_name, counted, pieces, sides
from starcert_puzzles.puzzle import OPEN, Puzzle
from starcert_service.api.results import UNIQUE

from ..clues import Clue, fewest_clues, given_clues, with_given
from ..repairs import Case, Move, search_moves
from ..report import Edit, Repair
from .conflicts import conflict

__all__ = ["alone", "conflict", "repairs", "rivals"]


def rivals(puzzle: StarBattle) -> list[tuple[str, StarBattle]]:
    counts = range(1, max(1, puzzle.size // 4) + 1)  # two rows need 4k - 1 columns, and all rows need 4k
    return [(f"with {counted(k, 'star')}", puzzle.with_stars(k)) for k in counts if k != puzzle.stars]


def alone(puzzle: StarBattle) -> list[StarBattle]:
    return [puzzle.with_boards([board]) for board in puzzle.boards]


def repairs(case: Case) -> list[Repair]:
    puzzle: StarBattle = case.puzzle
    has_regions = any(map(regions, puzzle.boards))
    empty = StarBattle("A" * puzzle.cells, puzzle.stars)
    if puzzle.answer and not empty.is_solution(puzzle.answer):
        case.keep_answer = False
        case.searched.append("the stored answer breaks a rule of rows, columns or touching, so no repair keeps it")
    if case.result.verdict is UNIQUE:  # the board may be miscopied, but more likely the answer is
        return search_moves(case, _region_moves, "moving {} cell{}", 1) if case.answer and has_regions else []
    found = []
    if has_regions and (not case.answer or puzzle.with_boards([regionless(puzzle.boards[0])]).is_solution(case.answer)):
        found = search_moves(case, _region_moves, "moving {} cell{}")
    if not found and not has_regions:
        found = fewest_clues(case, _void_clues, "voids")
    if not found and case.result.count:
        found = fewest_clues(case, given_clues, "givens")
    if not found and (puzzle.voids or puzzle.givens):
        found = search_moves(case, _clue_moves, "making {} change{} to voids and givens")
    return found


def _replaced(board: str, cell: int, label: str) -> str:
    return board[:cell] + label + board[cell + 1 :]


def _stays_whole(cells: list[int], without: int, size: int) -> bool:
    """A region that is in pieces already may lose any cell but its last."""
    rest = [cell for cell in cells if cell != without]
    return bool(rest) and (len(pieces(rest, size)) == 1 or len(pieces(cells, size)) > 1)


def _region_moves(puzzle: StarBattle) -> Iterator[Move]:
    size, beside, may_be_split = puzzle.size, sides(puzzle.size, puzzle.size), bool(puzzle.cautions())

    def make(at: int, cell: int, label: str, cells: list[int]) -> tuple[Edit, Puzzle] | None:
        if not _stays_whole(cells, cell, size):
            return None
        boards, name = list(puzzle.boards), cell_name(cell, size)
        before, boards[at] = boards[at][cell], _replaced(boards[at], cell, label)
        where = f" of board {at + 1}" * (len(boards) > 1)
        sentence = f"give {name}{where} from region {before} to region {label}"
        return Edit("region", name, at + 1, before, label, sentence), puzzle.with_boards(boards)

    for at, board in enumerate(puzzle.boards):
        areas = regions(board)
        split = {label for label, cells in areas.items() if may_be_split and len(pieces(cells, size)) > 1}
        for label, cells in areas.items():
            for cell in cells:
                for other in sorted(split.union(board[near] for near in beside[cell]) - {label, VOID}):
                    yield Move(1 << cell, (at, cell), partial(make, at, cell, other, cells))


def _voided(puzzle: StarBattle, cell: int) -> StarBattle:
    return puzzle.with_boards(_replaced(board, cell, VOID) for board in puzzle.boards)


def _void_edit(puzzle: StarBattle, cell: int) -> Edit:
    name = cell_name(cell, puzzle.size)
    return Edit("void", name, 0, puzzle.boards[0][cell], VOID, f"make {name} a void")


def _void_clues(puzzle: StarBattle, target: int) -> list[Clue]:
    cells = [cell for cell, label in enumerate(puzzle.boards[0]) if label != VOID and not target >> cell & 1]
    return [Clue(1 << cell, _void_edit(puzzle, cell), partial(_voided, cell=cell)) for cell in cells]


def _clue_moves(puzzle: StarBattle) -> Iterator[Move]:
    """Voids to remove or to add, and givens to strike out."""
    size, beside, has_regions = puzzle.size, sides(puzzle.size, puzzle.size), any(map(regions, puzzle.boards))

    def fill(cell: int, like: int) -> tuple[Edit, Puzzle]:
        name, labels = cell_name(cell, size), [board[like] for board in puzzle.boards]
        joining = f", joining it to {cell_name(like, size)}" * has_regions
        edit = Edit("unvoid", name, 0, VOID, "".join(labels), f"remove the void at {name}{joining}")
        return edit, puzzle.with_boards(map(_replaced, puzzle.boards, [cell] * len(labels), labels))

    def void(cell: int) -> tuple[Edit, Puzzle] | None:
        areas = [regions(board).get(board[cell]) for board in puzzle.boards]
        whole = all(_stays_whole(cells, cell, size) for cells in areas if cells)
        return (_void_edit(puzzle, cell), _voided(puzzle, cell)) if whole and len(painted) > 1 else None

    def strike(cell: int) -> tuple[Edit, Puzzle]:
        name = cell_name(cell, size)
        edit = Edit("ungiven", name, 0, puzzle.givens[cell], OPEN, f"strike out the given at {name}")
        return edit, with_given(puzzle, cell, OPEN)

    painted = [cell for cell, label in enumerate(puzzle.boards[0]) if label != VOID]
    for cell in puzzle.voids:
        near = [other for other in beside[cell] if other in painted] if has_regions else painted[:1]
        for like in {tuple(board[other] for board in puzzle.boards): other for other in near}.values():
            yield Move(0, cell, partial(fill, cell, like))
    yield from (Move(0, cell, partial(strike, cell)) for cell, given in enumerate(puzzle.givens) if given != OPEN)
    yield from (Move(1 << cell, cell, partial(void, cell)) for cell in painted)
