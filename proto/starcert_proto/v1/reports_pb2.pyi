from starcert_proto.v1 import puzzle_pb2 as _puzzle_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Audit(_message.Message):
    __slots__ = ("verdict", "count", "complete", "solutions", "always", "never", "sometimes", "swaps", "symmetry", "symmetries", "conflict", "broken_rules", "unique_with", "repairs", "searched", "contributions", "marks_possible", "wrong_marks", "undecided", "warnings", "par", "error", "error_field")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    COMPLETE_FIELD_NUMBER: _ClassVar[int]
    SOLUTIONS_FIELD_NUMBER: _ClassVar[int]
    ALWAYS_FIELD_NUMBER: _ClassVar[int]
    NEVER_FIELD_NUMBER: _ClassVar[int]
    SOMETIMES_FIELD_NUMBER: _ClassVar[int]
    SWAPS_FIELD_NUMBER: _ClassVar[int]
    SYMMETRY_FIELD_NUMBER: _ClassVar[int]
    SYMMETRIES_FIELD_NUMBER: _ClassVar[int]
    CONFLICT_FIELD_NUMBER: _ClassVar[int]
    BROKEN_RULES_FIELD_NUMBER: _ClassVar[int]
    UNIQUE_WITH_FIELD_NUMBER: _ClassVar[int]
    REPAIRS_FIELD_NUMBER: _ClassVar[int]
    SEARCHED_FIELD_NUMBER: _ClassVar[int]
    CONTRIBUTIONS_FIELD_NUMBER: _ClassVar[int]
    MARKS_POSSIBLE_FIELD_NUMBER: _ClassVar[int]
    WRONG_MARKS_FIELD_NUMBER: _ClassVar[int]
    UNDECIDED_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    PAR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_FIELD_NUMBER: _ClassVar[int]
    verdict: _puzzle_pb2.Verdict
    count: int
    complete: bool
    solutions: _containers.RepeatedScalarFieldContainer[str]
    always: _containers.RepeatedScalarFieldContainer[str]
    never: _containers.RepeatedScalarFieldContainer[str]
    sometimes: _containers.RepeatedScalarFieldContainer[str]
    swaps: _containers.RepeatedCompositeFieldContainer[Swap]
    symmetry: str
    symmetries: _containers.RepeatedScalarFieldContainer[str]
    conflict: Conflict
    broken_rules: _containers.RepeatedScalarFieldContainer[str]
    unique_with: _containers.RepeatedScalarFieldContainer[str]
    repairs: _containers.RepeatedCompositeFieldContainer[Repair]
    searched: _containers.RepeatedScalarFieldContainer[str]
    contributions: _containers.RepeatedCompositeFieldContainer[Contribution]
    marks_possible: bool
    wrong_marks: _containers.RepeatedScalarFieldContainer[str]
    undecided: _containers.RepeatedScalarFieldContainer[str]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    par: int
    error: str
    error_field: str
    def __init__(self, verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., count: _Optional[int] = ..., complete: _Optional[bool] = ..., solutions: _Optional[_Iterable[str]] = ..., always: _Optional[_Iterable[str]] = ..., never: _Optional[_Iterable[str]] = ..., sometimes: _Optional[_Iterable[str]] = ..., swaps: _Optional[_Iterable[_Union[Swap, _Mapping]]] = ..., symmetry: _Optional[str] = ..., symmetries: _Optional[_Iterable[str]] = ..., conflict: _Optional[_Union[Conflict, _Mapping]] = ..., broken_rules: _Optional[_Iterable[str]] = ..., unique_with: _Optional[_Iterable[str]] = ..., repairs: _Optional[_Iterable[_Union[Repair, _Mapping]]] = ..., searched: _Optional[_Iterable[str]] = ..., contributions: _Optional[_Iterable[_Union[Contribution, _Mapping]]] = ..., marks_possible: _Optional[bool] = ..., wrong_marks: _Optional[_Iterable[str]] = ..., undecided: _Optional[_Iterable[str]] = ..., warnings: _Optional[_Iterable[str]] = ..., par: _Optional[int] = ..., error: _Optional[str] = ..., error_field: _Optional[str] = ...) -> None: ...

class Swap(_message.Message):
    __slots__ = ("first", "second")
    FIRST_FIELD_NUMBER: _ClassVar[int]
    SECOND_FIELD_NUMBER: _ClassVar[int]
    first: _containers.RepeatedScalarFieldContainer[str]
    second: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, first: _Optional[_Iterable[str]] = ..., second: _Optional[_Iterable[str]] = ...) -> None: ...

class Conflict(_message.Message):
    __slots__ = ("units", "cells", "sentence", "minimal", "strike_out", "steps")
    UNITS_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    MINIMAL_FIELD_NUMBER: _ClassVar[int]
    STRIKE_OUT_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    units: _containers.RepeatedScalarFieldContainer[str]
    cells: _containers.RepeatedScalarFieldContainer[str]
    sentence: str
    minimal: bool
    strike_out: _containers.RepeatedScalarFieldContainer[str]
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    def __init__(self, units: _Optional[_Iterable[str]] = ..., cells: _Optional[_Iterable[str]] = ..., sentence: _Optional[str] = ..., minimal: _Optional[bool] = ..., strike_out: _Optional[_Iterable[str]] = ..., steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ...) -> None: ...

class Repair(_message.Message):
    __slots__ = ("edits", "puzzle", "solution", "all_needed")
    EDITS_FIELD_NUMBER: _ClassVar[int]
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    SOLUTION_FIELD_NUMBER: _ClassVar[int]
    ALL_NEEDED_FIELD_NUMBER: _ClassVar[int]
    edits: _containers.RepeatedCompositeFieldContainer[Edit]
    puzzle: _puzzle_pb2.Puzzle
    solution: str
    all_needed: bool
    def __init__(self, edits: _Optional[_Iterable[_Union[Edit, _Mapping]]] = ..., puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., solution: _Optional[str] = ..., all_needed: _Optional[bool] = ...) -> None: ...

class Edit(_message.Message):
    __slots__ = ("kind", "cell", "board", "before", "after", "sentence")
    KIND_FIELD_NUMBER: _ClassVar[int]
    CELL_FIELD_NUMBER: _ClassVar[int]
    BOARD_FIELD_NUMBER: _ClassVar[int]
    BEFORE_FIELD_NUMBER: _ClassVar[int]
    AFTER_FIELD_NUMBER: _ClassVar[int]
    SENTENCE_FIELD_NUMBER: _ClassVar[int]
    kind: str
    cell: str
    board: int
    before: str
    after: str
    sentence: str
    def __init__(self, kind: _Optional[str] = ..., cell: _Optional[str] = ..., board: _Optional[int] = ..., before: _Optional[str] = ..., after: _Optional[str] = ..., sentence: _Optional[str] = ...) -> None: ...

class Contribution(_message.Message):
    __slots__ = ("part", "without", "without_complete", "alone", "alone_complete")
    PART_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_FIELD_NUMBER: _ClassVar[int]
    WITHOUT_COMPLETE_FIELD_NUMBER: _ClassVar[int]
    ALONE_FIELD_NUMBER: _ClassVar[int]
    ALONE_COMPLETE_FIELD_NUMBER: _ClassVar[int]
    part: str
    without: int
    without_complete: bool
    alone: int
    alone_complete: bool
    def __init__(self, part: _Optional[str] = ..., without: _Optional[int] = ..., without_complete: _Optional[bool] = ..., alone: _Optional[int] = ..., alone_complete: _Optional[bool] = ...) -> None: ...

class Step(_message.Message):
    __slots__ = ("technique", "tier", "weight", "stars", "dots", "reason", "cells", "units", "boards", "leans_on_uniqueness", "chain", "depth")
    TECHNIQUE_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    DOTS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    UNITS_FIELD_NUMBER: _ClassVar[int]
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    LEANS_ON_UNIQUENESS_FIELD_NUMBER: _ClassVar[int]
    CHAIN_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    technique: str
    tier: str
    weight: int
    stars: _containers.RepeatedScalarFieldContainer[str]
    dots: _containers.RepeatedScalarFieldContainer[str]
    reason: str
    cells: _containers.RepeatedScalarFieldContainer[str]
    units: _containers.RepeatedScalarFieldContainer[str]
    boards: _containers.RepeatedScalarFieldContainer[int]
    leans_on_uniqueness: bool
    chain: _containers.RepeatedCompositeFieldContainer[Link]
    depth: int
    def __init__(self, technique: _Optional[str] = ..., tier: _Optional[str] = ..., weight: _Optional[int] = ..., stars: _Optional[_Iterable[str]] = ..., dots: _Optional[_Iterable[str]] = ..., reason: _Optional[str] = ..., cells: _Optional[_Iterable[str]] = ..., units: _Optional[_Iterable[str]] = ..., boards: _Optional[_Iterable[int]] = ..., leans_on_uniqueness: _Optional[bool] = ..., chain: _Optional[_Iterable[_Union[Link, _Mapping]]] = ..., depth: _Optional[int] = ...) -> None: ...

class Link(_message.Message):
    __slots__ = ("stars", "dots", "reason")
    STARS_FIELD_NUMBER: _ClassVar[int]
    DOTS_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    stars: _containers.RepeatedScalarFieldContainer[str]
    dots: _containers.RepeatedScalarFieldContainer[str]
    reason: str
    def __init__(self, stars: _Optional[_Iterable[str]] = ..., dots: _Optional[_Iterable[str]] = ..., reason: _Optional[str] = ...) -> None: ...

class Grade(_message.Message):
    __slots__ = ("verdict", "solved", "tier", "score", "stopped_by", "techniques", "steps", "first_hard_step", "first_star_step", "board_switches", "scores", "depth", "solved_by_passes", "error", "error_field")
    class TechniquesEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    SOLVED_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    STOPPED_BY_FIELD_NUMBER: _ClassVar[int]
    TECHNIQUES_FIELD_NUMBER: _ClassVar[int]
    STEPS_FIELD_NUMBER: _ClassVar[int]
    FIRST_HARD_STEP_FIELD_NUMBER: _ClassVar[int]
    FIRST_STAR_STEP_FIELD_NUMBER: _ClassVar[int]
    BOARD_SWITCHES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    SOLVED_BY_PASSES_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_FIELD_NUMBER: _ClassVar[int]
    verdict: _puzzle_pb2.Verdict
    solved: bool
    tier: str
    score: int
    stopped_by: str
    techniques: _containers.ScalarMap[str, int]
    steps: _containers.RepeatedCompositeFieldContainer[Step]
    first_hard_step: int
    first_star_step: int
    board_switches: int
    scores: _containers.RepeatedScalarFieldContainer[int]
    depth: int
    solved_by_passes: bool
    error: str
    error_field: str
    def __init__(self, verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., solved: _Optional[bool] = ..., tier: _Optional[str] = ..., score: _Optional[int] = ..., stopped_by: _Optional[str] = ..., techniques: _Optional[_Mapping[str, int]] = ..., steps: _Optional[_Iterable[_Union[Step, _Mapping]]] = ..., first_hard_step: _Optional[int] = ..., first_star_step: _Optional[int] = ..., board_switches: _Optional[int] = ..., scores: _Optional[_Iterable[int]] = ..., depth: _Optional[int] = ..., solved_by_passes: _Optional[bool] = ..., error: _Optional[str] = ..., error_field: _Optional[str] = ...) -> None: ...

class Hint(_message.Message):
    __slots__ = ("verdict", "status", "step", "error", "error_field")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    STATUS_FIELD_NUMBER: _ClassVar[int]
    STEP_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_FIELD_NUMBER: _ClassVar[int]
    verdict: _puzzle_pb2.Verdict
    status: str
    step: Step
    error: str
    error_field: str
    def __init__(self, verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., status: _Optional[str] = ..., step: _Optional[_Union[Step, _Mapping]] = ..., error: _Optional[str] = ..., error_field: _Optional[str] = ...) -> None: ...
