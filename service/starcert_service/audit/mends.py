"""What else in a book's row changes when its puzzle is mended."""

from starcert_puzzles.mending.own_file import Change
from starcert_puzzles.puzzle import Puzzle

from ..book.stated import count_keys
from ..solve.check import check_one

_MOST_COUNTED = 10_000


def change_to(original: Puzzle, mended: Puzzle, budget: int) -> Change:
    """It keeps the row's name and other columns. A stored answer, count or par becomes that of the new rules."""
    keys = count_keys(original)
    result = check_one(mended, budget, _MOST_COUNTED if keys else 2)
    solution = result.solutions[0] if result.solutions else None
    if solution:
        mended = mended.restated_for(mended.to_bits(solution))
    mended = mended.with_answer(solution if original.answer else None)
    columns = dict.fromkeys(keys, result.count if result.complete else None)
    mended.name, mended.source = original.name, original.source and original.source.with_extras(columns)
    return Change(mended, columns)
