"""Star Battle's part in an audit."""

from starcert_puzzles.families.star_battle.puzzle import StarBattle
from starcert_puzzles.words import counted
from starcert_service.audit.auditor import Auditor

from .conflicts import conflict
from .repairs import repairs


def _other_star_counts(puzzle: StarBattle) -> list[tuple[str, StarBattle]]:
    most = max(1, puzzle.size // 4)  # two rows need 4k - 1 columns, and all rows need 4k
    others = [stars for stars in range(1, most + 1) if stars != puzzle.stars]
    return [(f"with {counted(stars, 'star')}", puzzle.with_stars(stars)) for stars in others]


def _boards_alone(puzzle: StarBattle) -> list[StarBattle]:
    return [puzzle.with_boards([board]) for board in puzzle.boards]


AUDITOR = Auditor(conflict, repairs, _other_star_counts, _boards_alone)
