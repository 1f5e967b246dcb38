"""A model as a puzzle: its record, which can be added to. `Model`, in builder.py, is the public class."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any, Self

from starcert_puzzles.drawing.scene import Scene
from starcert_puzzles.errors import InvalidPuzzle
from starcert_puzzles.formats.values import parse_json
from starcert_puzzles.frozen import thawed
from starcert_puzzles.general.puzzle import StatedPuzzle, in_one_spelling
from starcert_puzzles.general.statement import Constraint, Statement, Value
from starcert_puzzles.limits import MAX_NAME
from starcert_puzzles.puzzle import Assignment, Controls, Puzzle
from starcert_puzzles.source import Source
from starcert_puzzles.words import counted, shown

from . import layout as layouts
from .validation import Validator, a_list, an_object, is_word

KEYS = ("variables", "rules", "clues", "show", "layout")


class ModelRecord(StatedPuzzle):
    """A copy shares its lists with the original until one of the two is added to."""

    family = "model"
    has_assignments = True
    can_change = True
    how_to_change = "`rule`, `clue` and `lay_out` add to it, and `without` gives a copy with fewer clues"

    def __init__(
        self,
        variables: Mapping[str, Any] | None = None,
        rules: Iterable[Mapping[str, Any]] | None = None,
        clues: Mapping[str, Iterable[Mapping[str, Any]]] | None = None,
        show: Iterable[str] | None = None,
        layout: Mapping[str, Any] | None = None,
        name: str = "",
        answer: Any = None,
        source: Source | None = None,
    ) -> None:
        self._validator = Validator()
        self._show: list[str] = []
        self._rules: list[Constraint] = []
        self._clues: dict[str, list[Constraint]] = {}
        self._struck_out: frozenset[str] = frozenset()  # clues that are still in a shared list
        self._is_shared = False
        self._helpers_made = [0]  # shared with copies, so that a helper of one is never taken for the other's
        self._layout: layouts.Layout = {}
        for variable, domain in _part(an_object, {} if variables is None else variables, "variables").items():
            self._validator.declare([variable], domain)
        self._show = list(self._validator.variables) if show is None else self._valid_show(show)
        self._add(None, _part(a_list, [] if rules is None else rules, "rules"))
        for clue, constraints in _part(an_object, {} if clues is None else clues, "clues").items():
            self._add(clue, _part(a_list, constraints, "clues", f"the clue {shown(clue)}"))
        if layout is not None:
            self.lay_out(layout)
        super().__init__(name, answer, source)

    def __setattr__(self, key: str, value: object) -> None:
        if key.startswith("_"):  # its own methods change these, after `_before_change`
            object.__setattr__(self, key, value)
        else:
            super().__setattr__(key, value)

    @property
    def layout(self) -> layouts.Layout:
        """How the model is drawn."""
        return self._frozen(self._layout)

    def _valid_show(self, show: Any) -> list[str]:
        names = _part(a_list, show, "show")
        for name in names:
            if not isinstance(name, str) or name not in self._validator.variables:
                raise InvalidPuzzle(f"show: there is no variable {shown(name)}", "show")
        return list(dict.fromkeys(names))

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        self._is_shared = True
        other._set(**vars(self), **{key: getattr(self, key) for key in Puzzle.__slots__})
        return other

    def _before_change(self) -> None:
        self.__dict__["revision"] = self.revision + 1
        if self._is_shared:
            self._validator = self._validator.copy()
            self._layout = thawed(self._standing_layout())
            self._show, self._rules, self._clues = list(self._show), list(self._rules), self._standing_clues()
            self._struck_out = frozenset()
            self._is_shared = False

    def _declare(self, names: list[str], domain: Any, is_shown: bool) -> None:
        self._before_change()
        self._validator.declare(names, domain)
        if is_shown:
            self._show.extend(names)
            vars(self).pop("numbering", None)

    def _add(self, clue: str | None, constraints: Iterable[Any]) -> None:
        """Adds all of them, to the rules or to a clue, or else none."""
        if clue is not None and not (is_word(clue) and clue):
            raise InvalidPuzzle(f"a clue's name is a short string, not {shown(clue)}", "clues")
        self._before_change()
        before = self._rules if clue is None else self._clues.get(clue, [])
        valid: list[Constraint] = []
        try:
            for constraint in constraints:
                valid.append(self._validator.constraint(constraint))
        except InvalidPuzzle as error:
            number = len(before) + len(valid) + 1
            place = f"rule {number}" if clue is None else f"the clue {shown(clue)}, constraint {number}"
            raise InvalidPuzzle(f"{place}: {error}", "rules" if clue is None else "clues") from None
        if clue is None:
            self._rules.extend(valid)
        else:
            self._clues[clue] = before + valid

    def _standing_clues(self) -> dict[str, list[Constraint]]:
        if not self._struck_out:
            return dict(self._clues)
        return {name: constraints for name, constraints in self._clues.items() if name not in self._struck_out}

    def lay_out(self, layout: Mapping[str, Any]) -> None:
        """Says how the model is drawn. docs/own-rules.md lists the keys. Those that it has already stay."""
        self._before_change()
        merged = self._layout | thawed(_part(an_object, layout, "layout"))
        self._layout = layouts.valid_layout(merged, self.shown_variables())

    def state(self) -> Statement:
        names = self._layout.get("rule_names", ())
        return Statement(self._validator.variables, self._show, self._rules, self._standing_clues(), names)

    @property
    def statement(self) -> Statement:
        """It costs little, and a model can change."""
        return self.state()

    def shown_variables(self) -> dict[str, Any]:
        return self._frozen({name: self._validator.variables[name] for name in self._show})

    def without(self, clues: Collection[str]) -> Self:
        other = self.__copy__()
        other._struck_out = self._struck_out.union(clues)
        return other

    def giving(self, values: Assignment) -> Self:
        other = self.__copy__()
        for literal in self.numbering.literals(values):
            other._add(f"given {literal}"[:MAX_NAME], [{"any": [literal]}])
        return other

    def with_givens(self, givens: Any) -> Self:
        """A copy with one more clue for each of these literals."""
        return self.giving(self.values_in(self.parse_assignment(givens, "givens", partial=True)))

    def say_clue(self, name: str) -> str:
        return f'"{name}"'

    def snapshot(self) -> Self:
        return self.__copy__()

    def shared_json(self) -> dict[str, Any]:
        rules = {"show": self._show, "rules": self._rules, "clues": self._standing_clues()}
        return {"family": self.family, "variables": self._validator.variables, **rules}

    def to_json(self) -> dict[str, Any]:
        return dict(json.loads(json.dumps(self.shared_json())))  # a deep copy, and the quickest

    def to_record(self) -> dict[str, Any]:
        return self.to_json() | ({"layout": thawed(self._standing_layout())} if self._layout else {})

    def to_message(self) -> dict[str, Any]:
        record = self.shared_json() | {"layout": self._standing_layout()}
        return {"family": self.family, "json": json.dumps(record, separators=(",", ":"))}

    @classmethod
    def from_rules(cls, rules: Any) -> Self:
        return cls(rules.variables, rules.rules, rules.clues, rules.show)

    @classmethod
    def from_message(cls, message: Any) -> Self:
        record = _part(an_object, parse_json(message.json, "json"), "json", "the record")
        if record.pop("family", cls.family) != cls.family or "variables" not in record:
            raise InvalidPuzzle("the record must be a model, with variables", "json")
        answer = record.pop("solution", None)
        if unknown := record.keys() - {*KEYS, "name"}:
            raise InvalidPuzzle(f"a model has no key {shown(unknown.pop())}", "json")
        return cls(**{key: record.get(key) for key in KEYS}, answer=answer)

    @classmethod
    def controls(cls) -> Controls:
        variables = {"lamp": "bool", "seat": {"min": 1, "max": 2}}
        clues = {"lit": [{"any": ["lamp"]}], "dark at 1": [{"any": ["!lamp", "seat!=1"]}]}
        return Controls(
            ambiguous=cls(variables, clues={"dark at 1": clues["dark at 1"]}),
            impossible=cls(variables, [{"sum": {"seat": 1}, "max": 1}], clues),
        )

    def describe(self) -> str:
        statement = self.statement
        facts = [f"a model of {counted(len(statement.show), 'variable')}"]
        if helpers := len(statement.variables) - len(statement.show):
            facts.append(counted(helpers, "helper"))
        return ", ".join([*facts, counted(len(statement.rules), "rule"), counted(len(statement.clues), "clue")])

    def grids(self) -> list[str]:
        return []

    def assignment(self, solution: int) -> dict[str, Value]:
        return self.numbering.values(solution)

    @property
    def setup_cost(self) -> int:
        return 20 + self._validator.size // 4

    @property
    def width(self) -> int:
        return int(self._layout.get("width", 0))

    @property
    def height(self) -> int:
        return int(self._layout.get("height", 0))

    def solution_scenes(self, solution: str, highlights: Mapping[int, str] | None = None) -> list[Scene]:
        true = self.to_bits(solution)
        false = (1 << self.answer_variables) - 1 & ~true if solution else 0
        return self._scenes_with(Assignment(true, false), highlights or {})

    def _scenes_with(self, values: Assignment, highlights: Mapping[int, str]) -> list[Scene]:
        if self.width:
            return [layouts.scene(self._standing_layout(), self.numbering, values, highlights)]
        (scene,) = super()._scenes_with(values, highlights)
        if labels := self._layout.get("labels"):
            scene.table = [row._replace(cells=(*row.cells, labels.get(row.cells[0], ""))) for row in scene.table]
        return [scene]

    def _standing_layout(self) -> layouts.Layout:
        """Without the text of the clues that are struck out. Such a clue's name ends in that of its cell."""
        gone = {name.rpartition(" ")[2] for name in self._struck_out}
        gone -= {name.rpartition(" ")[2] for name in self._standing_clues()} if gone else gone
        texts = self._layout.get("text", {})
        if gone.isdisjoint(texts):
            return self._layout
        return self._layout | {"text": {cell: text for cell, text in texts.items() if cell not in gone}}

    def notes_for_print(self) -> list[str]:
        return self.part_names()

    def _canonical_form(self) -> bytes:
        """The order of things, and the names of clues, make no difference."""
        statement = self.statement
        constraints = [*statement.rules, *(each for clue in statement.clues.values() for each in clue)]
        form = [statement.variables, sorted(statement.show), sorted(map(in_one_spelling, constraints))]
        return f"model {in_one_spelling(form)}".encode()

    def __repr__(self) -> str:
        return f"<{self.describe()}>"


def _part(convert: Any, value: Any, field: str, what: str = "") -> Any:
    """A part of a record as a list or an object, or an error that has its field."""
    try:
        return convert(value, what or field)
    except InvalidPuzzle as error:
        raise InvalidPuzzle(str(error), field) from None
