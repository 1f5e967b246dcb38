"""The genres, on published puzzles."""

import pytest
from support import CORPUS, needs_corpus

import starcert

pytestmark = needs_corpus
GENRES = sorted(path.name.partition(".")[0] for path in CORPUS.glob("genres/*.links.txt"))


@pytest.mark.parametrize("genre", [*GENRES, "killer"])
def test_the_smaller_ones_are_unique_with_their_stored_answers_and_links(genre):
    rows = starcert.read(CORPUS / f"genres/{genre}.json")
    puzzles = [it for it in rows if isinstance(it, starcert.Puzzle) and it.cells <= 150][:10]
    assert puzzles
    assert [result.solution for result in starcert.check_many(puzzles)] == [puzzle.answer for puzzle in puzzles]
    assert starcert.verify(starcert.certify(puzzles[0]), puzzle=puzzles[0]).verdict == "unique"
    if genre != "killer":
        links = starcert.read(CORPUS / f"genres/{genre}.links.txt")
        assert {it.digest for it in puzzles} <= {it.digest for it in links if isinstance(it, starcert.Puzzle)}
