from google.protobuf import struct_pb2 as _struct_pb2
from starcert_proto.v1 import books_pb2 as _books_pb2
from starcert_proto.v1 import puzzle_pb2 as _puzzle_pb2
from starcert_proto.v1 import reports_pb2 as _reports_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Engine(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    ENGINE_UNSPECIFIED: _ClassVar[Engine]
    ENGINE_AUTO: _ClassVar[Engine]
    ENGINE_ENUMERATOR: _ClassVar[Engine]
    ENGINE_SAT: _ClassVar[Engine]
    ENGINE_CP: _ClassVar[Engine]
    ENGINE_ALL: _ClassVar[Engine]

class StoppedBy(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STOPPED_BY_UNSPECIFIED: _ClassVar[StoppedBy]
    STOPPED_BY_EXHAUSTED: _ClassVar[StoppedBy]
    STOPPED_BY_CAP: _ClassVar[StoppedBy]
    STOPPED_BY_BUDGET: _ClassVar[StoppedBy]

class Need(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    NEED_UNSPECIFIED: _ClassVar[Need]
    NEED_NEEDED: _ClassVar[Need]
    NEED_REDUNDANT: _ClassVar[Need]
ENGINE_UNSPECIFIED: Engine
ENGINE_AUTO: Engine
ENGINE_ENUMERATOR: Engine
ENGINE_SAT: Engine
ENGINE_CP: Engine
ENGINE_ALL: Engine
STOPPED_BY_UNSPECIFIED: StoppedBy
STOPPED_BY_EXHAUSTED: StoppedBy
STOPPED_BY_CAP: StoppedBy
STOPPED_BY_BUDGET: StoppedBy
NEED_UNSPECIFIED: Need
NEED_NEEDED: Need
NEED_REDUNDANT: Need

class CheckOptions(_message.Message):
    __slots__ = ("engine", "budget", "max_solutions", "count_only", "known", "needed", "as_text")
    ENGINE_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    MAX_SOLUTIONS_FIELD_NUMBER: _ClassVar[int]
    COUNT_ONLY_FIELD_NUMBER: _ClassVar[int]
    KNOWN_FIELD_NUMBER: _ClassVar[int]
    NEEDED_FIELD_NUMBER: _ClassVar[int]
    AS_TEXT_FIELD_NUMBER: _ClassVar[int]
    engine: Engine
    budget: int
    max_solutions: int
    count_only: bool
    known: bool
    needed: bool
    as_text: bool
    def __init__(self, engine: _Optional[_Union[Engine, str]] = ..., budget: _Optional[int] = ..., max_solutions: _Optional[int] = ..., count_only: _Optional[bool] = ..., known: _Optional[bool] = ..., needed: _Optional[bool] = ..., as_text: _Optional[bool] = ...) -> None: ...

class SampleOptions(_message.Message):
    __slots__ = ("count", "seed", "budget", "as_text")
    COUNT_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    AS_TEXT_FIELD_NUMBER: _ClassVar[int]
    count: int
    seed: int
    budget: int
    as_text: bool
    def __init__(self, count: _Optional[int] = ..., seed: _Optional[int] = ..., budget: _Optional[int] = ..., as_text: _Optional[bool] = ...) -> None: ...

class CertifyOptions(_message.Message):
    __slots__ = ("engine", "budget", "as_text")
    ENGINE_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    AS_TEXT_FIELD_NUMBER: _ClassVar[int]
    engine: Engine
    budget: int
    as_text: bool
    def __init__(self, engine: _Optional[_Union[Engine, str]] = ..., budget: _Optional[int] = ..., as_text: _Optional[bool] = ...) -> None: ...

class VerifyOptions(_message.Message):
    __slots__ = ("puzzle", "trusted_keys")
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    TRUSTED_KEYS_FIELD_NUMBER: _ClassVar[int]
    puzzle: _puzzle_pb2.Puzzle
    trusted_keys: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., trusted_keys: _Optional[_Iterable[str]] = ...) -> None: ...

class AuditOptions(_message.Message):
    __slots__ = ("budget", "max_solutions", "marks", "max_repairs")
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    MAX_SOLUTIONS_FIELD_NUMBER: _ClassVar[int]
    MARKS_FIELD_NUMBER: _ClassVar[int]
    MAX_REPAIRS_FIELD_NUMBER: _ClassVar[int]
    budget: int
    max_solutions: int
    marks: str
    max_repairs: int
    def __init__(self, budget: _Optional[int] = ..., max_solutions: _Optional[int] = ..., marks: _Optional[str] = ..., max_repairs: _Optional[int] = ...) -> None: ...

class GradeOptions(_message.Message):
    __slots__ = ("budget", "work", "no_symmetry", "max_tier", "runs", "seed", "trace", "ratings", "marks", "tiers")
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    WORK_FIELD_NUMBER: _ClassVar[int]
    NO_SYMMETRY_FIELD_NUMBER: _ClassVar[int]
    MAX_TIER_FIELD_NUMBER: _ClassVar[int]
    RUNS_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    TRACE_FIELD_NUMBER: _ClassVar[int]
    RATINGS_FIELD_NUMBER: _ClassVar[int]
    MARKS_FIELD_NUMBER: _ClassVar[int]
    TIERS_FIELD_NUMBER: _ClassVar[int]
    budget: int
    work: int
    no_symmetry: bool
    max_tier: str
    runs: int
    seed: int
    trace: bool
    ratings: _containers.RepeatedCompositeFieldContainer[Rating]
    marks: str
    tiers: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, budget: _Optional[int] = ..., work: _Optional[int] = ..., no_symmetry: _Optional[bool] = ..., max_tier: _Optional[str] = ..., runs: _Optional[int] = ..., seed: _Optional[int] = ..., trace: _Optional[bool] = ..., ratings: _Optional[_Iterable[_Union[Rating, _Mapping]]] = ..., marks: _Optional[str] = ..., tiers: _Optional[_Iterable[str]] = ...) -> None: ...

class Rating(_message.Message):
    __slots__ = ("technique", "tier", "weight", "enabled")
    TECHNIQUE_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    WEIGHT_FIELD_NUMBER: _ClassVar[int]
    ENABLED_FIELD_NUMBER: _ClassVar[int]
    technique: str
    tier: str
    weight: int
    enabled: bool
    def __init__(self, technique: _Optional[str] = ..., tier: _Optional[str] = ..., weight: _Optional[int] = ..., enabled: _Optional[bool] = ...) -> None: ...

class EngineRun(_message.Message):
    __slots__ = ("name", "version", "verdict", "nodes")
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    name: str
    version: str
    verdict: _puzzle_pb2.Verdict
    nodes: int
    def __init__(self, name: _Optional[str] = ..., version: _Optional[str] = ..., verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., nodes: _Optional[int] = ...) -> None: ...

class Result(_message.Message):
    __slots__ = ("verdict", "count", "stopped_by", "nodes", "packed", "solutions", "engines", "warnings", "known_valid", "other", "needed", "certificate", "assignments", "error", "error_field")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    STOPPED_BY_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    SOLUTIONS_FIELD_NUMBER: _ClassVar[int]
    ENGINES_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    KNOWN_VALID_FIELD_NUMBER: _ClassVar[int]
    OTHER_FIELD_NUMBER: _ClassVar[int]
    NEEDED_FIELD_NUMBER: _ClassVar[int]
    CERTIFICATE_FIELD_NUMBER: _ClassVar[int]
    ASSIGNMENTS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_FIELD_NUMBER: _ClassVar[int]
    verdict: _puzzle_pb2.Verdict
    count: int
    stopped_by: StoppedBy
    nodes: int
    packed: bytes
    solutions: _containers.RepeatedScalarFieldContainer[str]
    engines: _containers.RepeatedCompositeFieldContainer[EngineRun]
    warnings: _containers.RepeatedScalarFieldContainer[str]
    known_valid: bool
    other: str
    needed: _containers.RepeatedScalarFieldContainer[Need]
    certificate: bytes
    assignments: _containers.RepeatedCompositeFieldContainer[_struct_pb2.Struct]
    error: str
    error_field: str
    def __init__(self, verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., count: _Optional[int] = ..., stopped_by: _Optional[_Union[StoppedBy, str]] = ..., nodes: _Optional[int] = ..., packed: _Optional[bytes] = ..., solutions: _Optional[_Iterable[str]] = ..., engines: _Optional[_Iterable[_Union[EngineRun, _Mapping]]] = ..., warnings: _Optional[_Iterable[str]] = ..., known_valid: _Optional[bool] = ..., other: _Optional[str] = ..., needed: _Optional[_Iterable[_Union[Need, str]]] = ..., certificate: _Optional[bytes] = ..., assignments: _Optional[_Iterable[_Union[_struct_pb2.Struct, _Mapping]]] = ..., error: _Optional[str] = ..., error_field: _Optional[str] = ...) -> None: ...

class Verification(_message.Message):
    __slots__ = ("valid", "verdict", "reason", "puzzle", "solutions", "signed_by")
    VALID_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    SOLUTIONS_FIELD_NUMBER: _ClassVar[int]
    SIGNED_BY_FIELD_NUMBER: _ClassVar[int]
    valid: bool
    verdict: _puzzle_pb2.Verdict
    reason: str
    puzzle: _puzzle_pb2.Puzzle
    solutions: _containers.RepeatedScalarFieldContainer[str]
    signed_by: str
    def __init__(self, valid: _Optional[bool] = ..., verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., reason: _Optional[str] = ..., puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., solutions: _Optional[_Iterable[str]] = ..., signed_by: _Optional[str] = ...) -> None: ...

class CheckRequest(_message.Message):
    __slots__ = ("puzzle", "options")
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzle: _puzzle_pb2.Puzzle
    options: CheckOptions
    def __init__(self, puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., options: _Optional[_Union[CheckOptions, _Mapping]] = ...) -> None: ...

class CheckResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: Result
    def __init__(self, result: _Optional[_Union[Result, _Mapping]] = ...) -> None: ...

class CheckBatchRequest(_message.Message):
    __slots__ = ("puzzles", "options", "star_battle")
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    STAR_BATTLE_FIELD_NUMBER: _ClassVar[int]
    puzzles: _containers.RepeatedCompositeFieldContainer[_puzzle_pb2.Puzzle]
    options: CheckOptions
    star_battle: StarBattleColumns
    def __init__(self, puzzles: _Optional[_Iterable[_Union[_puzzle_pb2.Puzzle, _Mapping]]] = ..., options: _Optional[_Union[CheckOptions, _Mapping]] = ..., star_battle: _Optional[_Union[StarBattleColumns, _Mapping]] = ...) -> None: ...

class CheckBatchResponse(_message.Message):
    __slots__ = ("results", "columns")
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    COLUMNS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    columns: ResultColumns
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ..., columns: _Optional[_Union[ResultColumns, _Mapping]] = ...) -> None: ...

class StarBattleColumns(_message.Message):
    __slots__ = ("size", "stars", "boards_each", "boards")
    SIZE_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    BOARDS_EACH_FIELD_NUMBER: _ClassVar[int]
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    size: int
    stars: int
    boards_each: int
    boards: str
    def __init__(self, size: _Optional[int] = ..., stars: _Optional[int] = ..., boards_each: _Optional[int] = ..., boards: _Optional[str] = ...) -> None: ...

class ResultColumns(_message.Message):
    __slots__ = ("counts", "nodes", "packed", "version")
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    NODES_FIELD_NUMBER: _ClassVar[int]
    PACKED_FIELD_NUMBER: _ClassVar[int]
    VERSION_FIELD_NUMBER: _ClassVar[int]
    counts: bytes
    nodes: bytes
    packed: bytes
    version: str
    def __init__(self, counts: _Optional[bytes] = ..., nodes: _Optional[bytes] = ..., packed: _Optional[bytes] = ..., version: _Optional[str] = ...) -> None: ...

class CheckArrayRequest(_message.Message):
    __slots__ = ("family", "size", "boards_each", "stars", "cells", "budget")
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    BOARDS_EACH_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    CELLS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    family: str
    size: int
    boards_each: int
    stars: int
    cells: bytes
    budget: int
    def __init__(self, family: _Optional[str] = ..., size: _Optional[int] = ..., boards_each: _Optional[int] = ..., stars: _Optional[int] = ..., cells: _Optional[bytes] = ..., budget: _Optional[int] = ...) -> None: ...

class CheckArrayResponse(_message.Message):
    __slots__ = ("counts", "solutions")
    COUNTS_FIELD_NUMBER: _ClassVar[int]
    SOLUTIONS_FIELD_NUMBER: _ClassVar[int]
    counts: bytes
    solutions: bytes
    def __init__(self, counts: _Optional[bytes] = ..., solutions: _Optional[bytes] = ...) -> None: ...

class CheckStreamRequest(_message.Message):
    __slots__ = ("puzzles", "options")
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzles: _containers.RepeatedCompositeFieldContainer[_puzzle_pb2.Puzzle]
    options: CheckOptions
    def __init__(self, puzzles: _Optional[_Iterable[_Union[_puzzle_pb2.Puzzle, _Mapping]]] = ..., options: _Optional[_Union[CheckOptions, _Mapping]] = ...) -> None: ...

class CheckStreamResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ...) -> None: ...

class SampleRequest(_message.Message):
    __slots__ = ("puzzle", "options")
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzle: _puzzle_pb2.Puzzle
    options: SampleOptions
    def __init__(self, puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., options: _Optional[_Union[SampleOptions, _Mapping]] = ...) -> None: ...

class SampleResponse(_message.Message):
    __slots__ = ("result",)
    RESULT_FIELD_NUMBER: _ClassVar[int]
    result: Result
    def __init__(self, result: _Optional[_Union[Result, _Mapping]] = ...) -> None: ...

class CertifyRequest(_message.Message):
    __slots__ = ("puzzles", "options")
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzles: _containers.RepeatedCompositeFieldContainer[_puzzle_pb2.Puzzle]
    options: CertifyOptions
    def __init__(self, puzzles: _Optional[_Iterable[_Union[_puzzle_pb2.Puzzle, _Mapping]]] = ..., options: _Optional[_Union[CertifyOptions, _Mapping]] = ...) -> None: ...

class CertifyResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Result]
    def __init__(self, results: _Optional[_Iterable[_Union[Result, _Mapping]]] = ...) -> None: ...

class VerifyRequest(_message.Message):
    __slots__ = ("certificates", "options")
    CERTIFICATES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    certificates: _containers.RepeatedScalarFieldContainer[bytes]
    options: VerifyOptions
    def __init__(self, certificates: _Optional[_Iterable[bytes]] = ..., options: _Optional[_Union[VerifyOptions, _Mapping]] = ...) -> None: ...

class VerifyResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Verification]
    def __init__(self, results: _Optional[_Iterable[_Union[Verification, _Mapping]]] = ...) -> None: ...

class AuditRequest(_message.Message):
    __slots__ = ("puzzles", "options")
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzles: _containers.RepeatedCompositeFieldContainer[_puzzle_pb2.Puzzle]
    options: AuditOptions
    def __init__(self, puzzles: _Optional[_Iterable[_Union[_puzzle_pb2.Puzzle, _Mapping]]] = ..., options: _Optional[_Union[AuditOptions, _Mapping]] = ...) -> None: ...

class AuditResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_reports_pb2.Audit]
    def __init__(self, results: _Optional[_Iterable[_Union[_reports_pb2.Audit, _Mapping]]] = ...) -> None: ...

class GradeRequest(_message.Message):
    __slots__ = ("puzzles", "options")
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzles: _containers.RepeatedCompositeFieldContainer[_puzzle_pb2.Puzzle]
    options: GradeOptions
    def __init__(self, puzzles: _Optional[_Iterable[_Union[_puzzle_pb2.Puzzle, _Mapping]]] = ..., options: _Optional[_Union[GradeOptions, _Mapping]] = ...) -> None: ...

class GradeResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_reports_pb2.Grade]
    def __init__(self, results: _Optional[_Iterable[_Union[_reports_pb2.Grade, _Mapping]]] = ...) -> None: ...

class HintRequest(_message.Message):
    __slots__ = ("puzzles", "options")
    PUZZLES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    puzzles: _containers.RepeatedCompositeFieldContainer[_puzzle_pb2.Puzzle]
    options: GradeOptions
    def __init__(self, puzzles: _Optional[_Iterable[_Union[_puzzle_pb2.Puzzle, _Mapping]]] = ..., options: _Optional[_Union[GradeOptions, _Mapping]] = ...) -> None: ...

class HintResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[_reports_pb2.Hint]
    def __init__(self, results: _Optional[_Iterable[_Union[_reports_pb2.Hint, _Mapping]]] = ...) -> None: ...

class GenerateOptions(_message.Message):
    __slots__ = ("family", "size", "tier", "stars", "boards", "voids", "symmetry", "smallest_region", "signs", "distinct_lines", "depth", "unique", "shapes", "puzzle", "budget", "clues")
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    SIZE_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    VOIDS_FIELD_NUMBER: _ClassVar[int]
    SYMMETRY_FIELD_NUMBER: _ClassVar[int]
    SMALLEST_REGION_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    DISTINCT_LINES_FIELD_NUMBER: _ClassVar[int]
    DEPTH_FIELD_NUMBER: _ClassVar[int]
    UNIQUE_FIELD_NUMBER: _ClassVar[int]
    SHAPES_FIELD_NUMBER: _ClassVar[int]
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    CLUES_FIELD_NUMBER: _ClassVar[int]
    family: str
    size: int
    tier: str
    stars: int
    boards: int
    voids: int
    symmetry: str
    smallest_region: int
    signs: bool
    distinct_lines: bool
    depth: int
    unique: bool
    shapes: _containers.RepeatedScalarFieldContainer[str]
    puzzle: _puzzle_pb2.Puzzle
    budget: int
    clues: int
    def __init__(self, family: _Optional[str] = ..., size: _Optional[int] = ..., tier: _Optional[str] = ..., stars: _Optional[int] = ..., boards: _Optional[int] = ..., voids: _Optional[int] = ..., symmetry: _Optional[str] = ..., smallest_region: _Optional[int] = ..., signs: _Optional[bool] = ..., distinct_lines: _Optional[bool] = ..., depth: _Optional[int] = ..., unique: _Optional[bool] = ..., shapes: _Optional[_Iterable[str]] = ..., puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., budget: _Optional[int] = ..., clues: _Optional[int] = ...) -> None: ...

class Attempt(_message.Message):
    __slots__ = ("verdict", "puzzle", "solution", "tier", "score", "failure")
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    SOLUTION_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    FAILURE_FIELD_NUMBER: _ClassVar[int]
    verdict: _puzzle_pb2.Verdict
    puzzle: _puzzle_pb2.Puzzle
    solution: str
    tier: str
    score: int
    failure: str
    def __init__(self, verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., solution: _Optional[str] = ..., tier: _Optional[str] = ..., score: _Optional[int] = ..., failure: _Optional[str] = ...) -> None: ...

class GenerateRequest(_message.Message):
    __slots__ = ("seeds", "options")
    SEEDS_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    seeds: _containers.RepeatedScalarFieldContainer[int]
    options: GenerateOptions
    def __init__(self, seeds: _Optional[_Iterable[int]] = ..., options: _Optional[_Union[GenerateOptions, _Mapping]] = ...) -> None: ...

class GenerateResponse(_message.Message):
    __slots__ = ("results",)
    RESULTS_FIELD_NUMBER: _ClassVar[int]
    results: _containers.RepeatedCompositeFieldContainer[Attempt]
    def __init__(self, results: _Optional[_Iterable[_Union[Attempt, _Mapping]]] = ...) -> None: ...
