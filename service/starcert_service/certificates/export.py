"""Models and proofs in other tools' formats."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import IO

from starcert_checkers import verifier
from starcert_encoders import cnf
from starcert_encoders.model import Clause, Model, Solution
from starcert_puzzles.bits import members_of
from starcert_puzzles.errors import ConvertError
from starcert_puzzles.formats import writing
from starcert_puzzles.formats.writing import Writer
from starcert_puzzles.known import from_json
from starcert_puzzles.puzzle import Entry, Puzzle

from ..families import model_of

_EXPORT_BUDGET = 100_000  # conflicts


def _whole_model(puzzle: Puzzle) -> Model:
    model = model_of(puzzle)
    if model.graphs:
        raise ConvertError("this format can't hold the rule that something is in one piece")
    return model


def _notes(puzzle: Puzzle) -> list[str]:
    """What a formula is about, and what its first variables mean."""
    names = puzzle.variable_names(range(puzzle.answer_variables))
    return [puzzle.describe(), *(f"variable {number} is {name}" for number, name in enumerate(names, 1))]


def _as_dimacs(puzzle: Puzzle) -> str:
    return cnf.dimacs(cnf.pure_cnf(_whole_model(puzzle)), puzzle.answer_variables, _notes(puzzle))


def _as_cp(puzzle: Puzzle) -> str:
    from starcert_encoders import cp

    return cp.as_text(_whole_model(puzzle))


def _single_puzzle_writer(write: Callable[[Puzzle], str]) -> Writer:
    """A writer that refuses any input but exactly one puzzle."""

    def write_one(entries: Iterable[Entry], out: IO[str]) -> None:
        found = list(islice(entries, 2))
        if len(found) != 1:
            raise ConvertError("a model holds one puzzle; pick it with --row or --name")
        out.write(writing.written(found[0], write))

    return write_one


def writers() -> dict[str, Writer]:
    """The writers of every format for puzzles, and of those for models."""
    return writing.writers() | {"dimacs": _single_puzzle_writer(_as_dimacs), "cp": _single_puzzle_writer(_as_cp)}


def as_drat(certificate: bytes) -> tuple[str, str]:
    """A valid certificate's claim as an unsatisfiable formula, and its proof."""
    document = verifier.open_certificate(certificate)
    if document["verdict"] == "multiple":
        raise ConvertError("it can't be exported: its two solutions are the whole proof")
    puzzle = from_json(document["puzzle"])
    solutions = [[variable + 1 for variable in members_of(puzzle.to_bits(text))] for text in document["solutions"]]
    notes = [
        *_notes(puzzle),
        f"digest {puzzle.digest}",
        *["the last clause rules out the stated solution"] * len(solutions),
    ]
    if document["version"] > 1:
        clauses, drat = _proved_again(model_of(puzzle), solutions)
        return cnf.dimacs(clauses, puzzle.answer_variables, notes), drat
    # Of the rule that lines differ, the formula gets only the clauses that the proof's "d" steps use.
    model = replace(model_of(puzzle), differing=[])
    clauses = cnf.pure_cnf(model)
    proof = verifier.proof_of(document)
    if b"c" in proof:
        proof = _without_counting(puzzle, solutions)
    lemmas = []
    for step in proof.decode().splitlines():
        kind, *words = step.split()
        if kind == "d":
            clauses.append(_distinct_lines_clause(model, words))
        if kind == "l":
            lemmas.append(" ".join([*words, "0\n"]))
    clauses += map(model.clause_against, solutions)
    return cnf.dimacs(clauses, puzzle.answer_variables, notes), "".join(lemmas)


def _proved_again(model: Model, solutions: list[Solution]) -> tuple[list[Clause], str]:
    """A formula and its proof by the SAT engine. For a graph, the formula gets the cuts that are used."""
    from starcert_encoders.sat import Search

    clauses = cnf.pure_cnf(model)
    helpers = max(abs(literal) for clause in clauses for literal in clause) - model.answer_variables
    plain = Model(model.answer_variables, [], clauses=clauses, helpers=max(helpers, model.helpers), graphs=model.graphs)
    with closing(Search(plain, proof=True)) as search:
        for solution in solutions:
            search.exclude(solution)
        search.run(len(solutions) + 1, _EXPORT_BUDGET, _EXPORT_BUDGET)
        if not search.exhausted:
            raise ConvertError("it can't be exported: the SAT engine finds no proof of it that DRAT has a form for")
        lemmas = "".join(f"{line}\n" for line in search.solver.proof() if not line.startswith("d"))
        return [*clauses, *search.cuts, *map(plain.clause_against, solutions)], f"{lemmas}0\n"


def _without_counting(puzzle: Puzzle, solutions: list[Solution]) -> bytes:
    """DRAT has no form for counting steps, so the SAT engine proves the same claim again without them."""
    from starcert_encoders import prover

    from ..solve.certify import trimmed

    draft = prover.prove_by_search(model_of(puzzle), solutions, _EXPORT_BUDGET)
    if draft is None:
        raise ConvertError("it can't be exported: its proof needs counting steps, which DRAT has no form for")
    return trimmed(puzzle, solutions, draft)


def _distinct_lines_clause(model: Model, words: list[str]) -> list[int]:
    """The clause of a "d" step: two lines are not both true at all of these places. Each is counted from 1."""
    first, second, *places = map(int, words)
    return [-model.units[line - 1].variables[place - 1] for line in (first, second) for place in places]
