"""Star Battle's own layout of a CSV book, with a column for each board."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from starcert_puzzles.errors import ConvertError
from starcert_puzzles.formats.context import Context
from starcert_puzzles.formats.family import OwnTable, all_formats
from starcert_puzzles.formats.remainder import is_descriptive, may_be_a_rule
from starcert_puzzles.formats.roles import keys_by_role, plain
from starcert_puzzles.formats.values import number_in
from starcert_puzzles.puzzle import Entry, Puzzle
from starcert_puzzles.source import Source

from .fast_rules import CleanRows
from .puzzle import StarBattle
from .rules import MAX_BOARDS, MAX_STARS

_HEADERLESS = ("name", "N", "board_1", "board_2", "solution", "score", "tier", "is_solved")
_GENERAL_ROLES = {"game", "grid", "size", "solution", "line", "record", "pieces_placed", "problem", "header"}
_ABSENT = -1


def _to_row(puzzle: Puzzle) -> dict[str, str]:
    if not isinstance(puzzle, StarBattle):
        raise ConvertError("a CSV book that begins with Star Battle holds only Star Battle")
    boards = {f"board_{number}": board for number, board in enumerate(puzzle.boards, 1)}
    return (
        {"N": str(puzzle.size), "stars": str(puzzle.stars)}
        | boards
        | ({"givens": puzzle.givens} if puzzle.givens else {})
    )


def _headerless(fields: list[str]) -> Sequence[str] | None:
    """A name, N, then a board of N x N labels in one of the next two fields."""
    if len(fields) < 3 or (len(fields[2]) < 16 and number_in(fields[2]) is not None):  # as in KrazyDad's lines
        return None
    cells = (number_in(fields[1]) or 0) ** 2
    boards = (field.replace("*", "") for field in fields[2:4] if len(field) == cells > 3)
    return _HEADERLESS if any(board.isalnum() and not board.isdigit() for board in boards) else None


def _shortcut(
    headings: list[str], delimiter: str, context: Context
) -> Callable[[list[str], int, int], list[Entry]] | None:
    """C++ takes the rows that are in no way unusual, if the columns are not."""
    roles = keys_by_role(tuple(headings), ())
    stars = context.settings.stars
    boards = roles.get("boards", [])
    own = [roles.get(role, [])[: 1 if role == "name" else None] for role in ("name", "size", "stars", "solution")]
    extras = [heading for heading in headings if heading not in boards and [heading] not in own]
    are_usual = all(plain(heading).startswith("board") for heading in boards) and 0 < len(boards) <= MAX_BOARDS
    other_roles = (all_formats().roles | _GENERAL_ROLES) & roles.keys()
    if not CleanRows or not are_usual or any(set(roles[role]) & set(extras) for role in other_roles):
        return None
    if context.ignored_keys or (stars is not None and not (type(stars) is int and 0 < stars <= MAX_STARS)):
        return None

    @lru_cache(maxsize=4096)
    def is_harmless(column: int, field: str) -> bool:
        return not may_be_a_rule(headings[column], field, context.is_count)

    places = [headings.index(keys[0]) if keys else _ABSENT for keys in own]
    others = list(map(headings.index, extras))
    # A short field under a descriptive heading is never a rule, so C++ needn't ask.
    doubtful = [at for at in others if not (is_descriptive(headings[at]) and is_harmless(at, "A1 word"))]
    columns = (len(headings), *places, list(map(headings.index, boards)), others, doubtful)
    rows = CleanRows(StarBattle, Source, context.file, tuple(extras), delimiter, is_harmless, *columns)
    return lambda lines, at, number: rows.read(lines, at, number, context.rows, stars or 0, context.listed_stars)


TABLE = OwnTable(_to_row, _headerless, _shortcut)
