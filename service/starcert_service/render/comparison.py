"""Two solutions side by side."""

from starcert_puzzles.bits import members_of
from starcert_puzzles.drawing.scene import FOCUS, Scene, titled
from starcert_puzzles.puzzle import Puzzle


def compared(puzzle: Puzzle, first: str, second: str) -> list[list[Scene]]:
    """Rows of scenes with the difference marked: a row for each solution, or one for both if each is a single scene."""
    differing = dict.fromkeys(members_of(puzzle.to_bits(first) ^ puzzle.to_bits(second)), FOCUS)
    upper = titled(puzzle.solution_scenes(first, differing), "solution 1")
    lower = titled(puzzle.solution_scenes(second, differing), "solution 2")
    return [upper, lower] if len(upper) > 1 else [upper + lower]
