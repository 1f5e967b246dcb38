"""Arrays of puzzles on the wire. Neither end makes an object for a puzzle."""

from typing import Any

import numpy as np

from starcert_checkers.arrays import INVALID
from starcert_proto.v1 import certifier_pb2 as pb
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.limits import MAX_SIDE

from ..api.options import DEFAULT_BUDGET
from ..solve.arrays import Bytes, Counts, form_of, quick_look
from .replies import bad_reply

_MOST_BOARDS = 16


def encode_request(family: str, cells: Bytes, stars: int | None, budget: int) -> bytes:
    """A request for CheckArray."""
    _, boards, size, _ = cells.shape
    request = pb.CheckArrayRequest(
        family=family, size=size, boards_each=boards, stars=stars and int(stars), cells=cells.tobytes(), budget=budget
    )
    return bytes(request.SerializeToString())


def answer(request: Any) -> pb.CheckArrayResponse:
    """Raises InvalidArgument if the request holds no array of the family's."""
    boards, size = request.boards_each, request.size
    if not (0 < boards <= _MOST_BOARDS and 0 < size <= MAX_SIDE) or len(request.cells) % (boards * size * size):
        raise InvalidArgument("the cells don't divide into puzzles of that shape", "cells")
    stars = request.stars if request.HasField("stars") else None
    given = np.frombuffer(request.cells, np.uint8).reshape(-1, boards, size, size)
    budget = request.budget if request.HasField("budget") else DEFAULT_BUDGET
    counts, grids = quick_look(request.family, form_of(request.family).as_bytes(given, stars), stars, budget)
    return pb.CheckArrayResponse(counts=counts.tobytes(), solutions=grids.tobytes())


def decode_response(response: Any, family: str, cells: Bytes, stars: int | None) -> tuple[Counts, Bytes]:
    """The counts and the solutions. Every solution is tested, as in any reply."""
    counts = np.frombuffer(response.counts, np.int8)
    fits = len(counts) == len(cells) and len(response.solutions) == 2 * cells[:, 0].size
    if not fits or counts.min() < INVALID or counts.max() > 2:
        raise bad_reply("its arrays don't fit the request")
    grids = np.frombuffer(response.solutions, np.uint8).reshape(len(cells), 2, *cells.shape[2:])
    are_repeated = (grids[:, 0] == grids[:, 1]).all((1, 2))[counts == 2].any()
    are_solutions = form_of(family).are_solutions
    if are_repeated or not all(are_solutions(cells[counts > at], grids[counts > at, at], stars) for at in (0, 1)):
        raise bad_reply("a solution breaks the puzzle's rules, or is listed twice")
    return counts, grids
