"""Star Battle's repairs: cells moved between regions, and failing that, voids and givens."""

from collections.abc import Iterator
from functools import partial

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.families.star_battle.rules import VOID, of_board, regionless, regions
from starcert_puzzles.grid import Cell, cell_name, pieces, sides
from starcert_puzzles.puzzle import OPEN
from starcert_service.api.results import UNIQUE
from starcert_service.audit.auditor import RepairJob
from starcert_service.audit.clues import NewClue, differing_in, fewest_clues, given_clues
from starcert_service.audit.moves import Move, search_moves
from starcert_service.audit.report import Edit, Repair

Made = tuple[Edit, StarBattle]


def repairs(job: RepairJob[StarBattle]) -> list[Repair]:
    """The kinds of repair are tried in the order in which a setter would like them."""
    puzzle = job.puzzle
    empty_grid = StarBattle("A" * puzzle.cells, puzzle.stars)
    if job.answer and not empty_grid.is_solution(job.answer):
        job.give_up_answer("rows, columns or touching")
    if job.result.verdict is UNIQUE:  # the board may be miscopied, but more likely the answer is
        if job.answer and puzzle.has_regions:
            return search_moves(job, _region_moves, "moving {}", "cell", most_moves=1)
        return []

    found = []
    if not puzzle.has_regions:
        found = fewest_clues(job, _void_clues, "voids")
    elif not job.answer or puzzle.with_boards([regionless(puzzle.boards[0])]).is_solution(job.answer):
        found = search_moves(job, _region_moves, "moving {}", "cell")
    if not found and job.result.count:
        found = fewest_clues(job, given_clues, "givens")
    if not found and (puzzle.voids or puzzle.givens):
        found = search_moves(job, _void_and_given_moves, "making {} to voids and givens", "change")
    return found


def _replaced(board: str, cell: Cell, label: str) -> str:
    return board[:cell] + label + board[cell + 1 :]


def _can_spare(region: list[Cell], cell: Cell, size: int) -> bool:
    """A whole region must stay whole. One that is in pieces already may lose any cell but its last."""
    rest = [other for other in region if other != cell]
    return bool(rest) and (len(pieces(rest, size)) == 1 or len(pieces(region, size)) > 1)


def _region_moves(puzzle: StarBattle) -> Iterator[Move[StarBattle]]:
    """Each cell may go to a neighbouring region, or to one that is in pieces already."""
    beside = sides(puzzle.size, puzzle.size)
    has_split_region = bool(puzzle.cautions())
    for at, board in enumerate(puzzle.boards):
        areas = regions(board)
        split = {label for label, cells in areas.items() if has_split_region and len(pieces(cells, puzzle.size)) > 1}
        for label, region in areas.items():
            for cell in region:
                takers = split.union(board[near] for near in beside[cell]) - {label, VOID}
                for taker in sorted(takers):
                    yield Move(1 << cell, (at, cell), partial(_move_cell, puzzle, at, cell, region, taker))


def _move_cell(puzzle: StarBattle, at: int, cell: Cell, region: list[Cell], taker: str) -> Made | None:
    if not _can_spare(region, cell, puzzle.size):
        return None
    boards = list(puzzle.boards)
    giver = boards[at][cell]
    boards[at] = _replaced(boards[at], cell, taker)
    name = cell_name(cell, puzzle.size)
    sentence = f"give {name}{of_board(at + 1, puzzle.boards)} from region {giver} to region {taker}"
    return Edit("region", name, at + 1, giver, taker, sentence), puzzle.with_boards(boards)


def _with_void(puzzle: StarBattle, cell: Cell) -> StarBattle:
    return puzzle.with_boards(_replaced(board, cell, VOID) for board in puzzle.boards)


def _void_edit(puzzle: StarBattle, cell: Cell) -> Edit:
    name = cell_name(cell, puzzle.size)
    return Edit("void", name, 0, puzzle.boards[0][cell], VOID, f"make {name} a void")


def _painted(puzzle: StarBattle) -> list[Cell]:
    return [cell for cell, label in enumerate(puzzle.boards[0]) if label != VOID]


def _void_clues(puzzle: StarBattle, target: int) -> list[NewClue[StarBattle]]:
    dots = [cell for cell in _painted(puzzle) if not target >> cell & 1]
    return [NewClue(differing_in(1 << cell), _void_edit(puzzle, cell), partial(_with_void, cell=cell)) for cell in dots]


def _void_and_given_moves(puzzle: StarBattle) -> Iterator[Move[StarBattle]]:
    """Voids to remove, givens to strike out, and voids to add."""
    painted, beside = _painted(puzzle), sides(puzzle.size, puzzle.size)
    for void in puzzle.voids:
        models = [cell for cell in beside[void] if cell in painted] if puzzle.has_regions else painted[:1]
        by_labels = {tuple(board[cell] for board in puzzle.boards): cell for cell in models}  # one of each will do
        for model in by_labels.values():
            yield Move(0, void, partial(_remove_void, puzzle, void, model))
    for cell in puzzle.given_cells:
        yield Move(0, cell, partial(_strike_out_given, puzzle, cell))
    if len(painted) > 1:
        for cell in painted:
            yield Move(1 << cell, cell, partial(_add_void, puzzle, cell))


def _remove_void(puzzle: StarBattle, void: Cell, model: Cell) -> Made:
    """The void joins the regions of the cell `model`."""
    name = cell_name(void, puzzle.size)
    sentence = f"remove the void at {name}"
    if puzzle.has_regions:
        sentence += f", joining it to {cell_name(model, puzzle.size)}"
    edit = Edit("unvoid", name, 0, VOID, "".join(board[model] for board in puzzle.boards), sentence)
    return edit, puzzle.with_boards(_replaced(board, void, board[model]) for board in puzzle.boards)


def _strike_out_given(puzzle: StarBattle, cell: Cell) -> Made:
    name = cell_name(cell, puzzle.size)
    edit = Edit("ungiven", name, 0, puzzle.givens[cell], OPEN, f"strike out the given at {name}")
    return edit, puzzle.with_given(cell, OPEN)


def _add_void(puzzle: StarBattle, cell: Cell) -> Made | None:
    for board in puzzle.boards:
        region = regions(board).get(board[cell])
        if region and not _can_spare(region, cell, puzzle.size):
            return None
    return _void_edit(puzzle, cell), _with_void(puzzle, cell)
