from starcert_proto.v1 import puzzle_pb2 as _puzzle_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class File(_message.Message):
    __slots__ = ("name", "data", "text")
    NAME_FIELD_NUMBER: _ClassVar[int]
    DATA_FIELD_NUMBER: _ClassVar[int]
    TEXT_FIELD_NUMBER: _ClassVar[int]
    name: str
    data: bytes
    text: str
    def __init__(self, name: _Optional[str] = ..., data: _Optional[bytes] = ..., text: _Optional[str] = ...) -> None: ...

class ReadOptions(_message.Message):
    __slots__ = ("stars", "format", "family", "distinct_lines", "ignore_keys", "map")
    STARS_FIELD_NUMBER: _ClassVar[int]
    FORMAT_FIELD_NUMBER: _ClassVar[int]
    FAMILY_FIELD_NUMBER: _ClassVar[int]
    DISTINCT_LINES_FIELD_NUMBER: _ClassVar[int]
    IGNORE_KEYS_FIELD_NUMBER: _ClassVar[int]
    MAP_FIELD_NUMBER: _ClassVar[int]
    stars: int
    format: str
    family: str
    distinct_lines: bool
    ignore_keys: _containers.RepeatedScalarFieldContainer[str]
    map: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, stars: _Optional[int] = ..., format: _Optional[str] = ..., family: _Optional[str] = ..., distinct_lines: _Optional[bool] = ..., ignore_keys: _Optional[_Iterable[str]] = ..., map: _Optional[_Iterable[str]] = ...) -> None: ...

class Row(_message.Message):
    __slots__ = ("name", "line", "puzzle", "warnings", "extras", "error", "error_field")
    class ExtrasEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    PUZZLE_FIELD_NUMBER: _ClassVar[int]
    WARNINGS_FIELD_NUMBER: _ClassVar[int]
    EXTRAS_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_NUMBER: _ClassVar[int]
    ERROR_FIELD_FIELD_NUMBER: _ClassVar[int]
    name: str
    line: int
    puzzle: _puzzle_pb2.Puzzle
    warnings: _containers.RepeatedScalarFieldContainer[str]
    extras: _containers.ScalarMap[str, str]
    error: str
    error_field: str
    def __init__(self, name: _Optional[str] = ..., line: _Optional[int] = ..., puzzle: _Optional[_Union[_puzzle_pb2.Puzzle, _Mapping]] = ..., warnings: _Optional[_Iterable[str]] = ..., extras: _Optional[_Mapping[str, str]] = ..., error: _Optional[str] = ..., error_field: _Optional[str] = ...) -> None: ...

class ReadRequest(_message.Message):
    __slots__ = ("file", "options", "skip")
    FILE_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    SKIP_FIELD_NUMBER: _ClassVar[int]
    file: File
    options: ReadOptions
    skip: int
    def __init__(self, file: _Optional[_Union[File, _Mapping]] = ..., options: _Optional[_Union[ReadOptions, _Mapping]] = ..., skip: _Optional[int] = ...) -> None: ...

class ReadResponse(_message.Message):
    __slots__ = ("rows", "more")
    ROWS_FIELD_NUMBER: _ClassVar[int]
    MORE_FIELD_NUMBER: _ClassVar[int]
    rows: _containers.RepeatedCompositeFieldContainer[Row]
    more: bool
    def __init__(self, rows: _Optional[_Iterable[_Union[Row, _Mapping]]] = ..., more: _Optional[bool] = ...) -> None: ...

class CheckBookOptions(_message.Message):
    __slots__ = ("reading", "strict", "expect", "allow", "deny", "ignore", "grade", "max_tier", "no_symmetry", "budget", "all_rows", "html")
    READING_FIELD_NUMBER: _ClassVar[int]
    STRICT_FIELD_NUMBER: _ClassVar[int]
    EXPECT_FIELD_NUMBER: _ClassVar[int]
    ALLOW_FIELD_NUMBER: _ClassVar[int]
    DENY_FIELD_NUMBER: _ClassVar[int]
    IGNORE_FIELD_NUMBER: _ClassVar[int]
    GRADE_FIELD_NUMBER: _ClassVar[int]
    MAX_TIER_FIELD_NUMBER: _ClassVar[int]
    NO_SYMMETRY_FIELD_NUMBER: _ClassVar[int]
    BUDGET_FIELD_NUMBER: _ClassVar[int]
    ALL_ROWS_FIELD_NUMBER: _ClassVar[int]
    HTML_FIELD_NUMBER: _ClassVar[int]
    reading: ReadOptions
    strict: bool
    expect: str
    allow: _containers.RepeatedScalarFieldContainer[str]
    deny: _containers.RepeatedScalarFieldContainer[str]
    ignore: _containers.RepeatedScalarFieldContainer[str]
    grade: bool
    max_tier: str
    no_symmetry: bool
    budget: int
    all_rows: bool
    html: bool
    def __init__(self, reading: _Optional[_Union[ReadOptions, _Mapping]] = ..., strict: _Optional[bool] = ..., expect: _Optional[str] = ..., allow: _Optional[_Iterable[str]] = ..., deny: _Optional[_Iterable[str]] = ..., ignore: _Optional[_Iterable[str]] = ..., grade: _Optional[bool] = ..., max_tier: _Optional[str] = ..., no_symmetry: _Optional[bool] = ..., budget: _Optional[int] = ..., all_rows: _Optional[bool] = ..., html: _Optional[bool] = ...) -> None: ...

class Finding(_message.Message):
    __slots__ = ("code", "severity", "message")
    CODE_FIELD_NUMBER: _ClassVar[int]
    SEVERITY_FIELD_NUMBER: _ClassVar[int]
    MESSAGE_FIELD_NUMBER: _ClassVar[int]
    code: str
    severity: str
    message: str
    def __init__(self, code: _Optional[str] = ..., severity: _Optional[str] = ..., message: _Optional[str] = ...) -> None: ...

class BookRow(_message.Message):
    __slots__ = ("file", "line", "row", "name", "verdict", "findings", "tier", "score")
    FILE_FIELD_NUMBER: _ClassVar[int]
    LINE_FIELD_NUMBER: _ClassVar[int]
    ROW_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    VERDICT_FIELD_NUMBER: _ClassVar[int]
    FINDINGS_FIELD_NUMBER: _ClassVar[int]
    TIER_FIELD_NUMBER: _ClassVar[int]
    SCORE_FIELD_NUMBER: _ClassVar[int]
    file: str
    line: int
    row: int
    name: str
    verdict: _puzzle_pb2.Verdict
    findings: _containers.RepeatedCompositeFieldContainer[Finding]
    tier: str
    score: int
    def __init__(self, file: _Optional[str] = ..., line: _Optional[int] = ..., row: _Optional[int] = ..., name: _Optional[str] = ..., verdict: _Optional[_Union[_puzzle_pb2.Verdict, str]] = ..., findings: _Optional[_Iterable[_Union[Finding, _Mapping]]] = ..., tier: _Optional[str] = ..., score: _Optional[int] = ...) -> None: ...

class CheckBookRequest(_message.Message):
    __slots__ = ("files", "options")
    FILES_FIELD_NUMBER: _ClassVar[int]
    OPTIONS_FIELD_NUMBER: _ClassVar[int]
    files: _containers.RepeatedCompositeFieldContainer[File]
    options: CheckBookOptions
    def __init__(self, files: _Optional[_Iterable[_Union[File, _Mapping]]] = ..., options: _Optional[_Union[CheckBookOptions, _Mapping]] = ...) -> None: ...

class CheckBookResponse(_message.Message):
    __slots__ = ("passed", "exit_status", "verdicts", "rows", "summary", "html")
    class VerdictsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    PASSED_FIELD_NUMBER: _ClassVar[int]
    EXIT_STATUS_FIELD_NUMBER: _ClassVar[int]
    VERDICTS_FIELD_NUMBER: _ClassVar[int]
    ROWS_FIELD_NUMBER: _ClassVar[int]
    SUMMARY_FIELD_NUMBER: _ClassVar[int]
    HTML_FIELD_NUMBER: _ClassVar[int]
    passed: bool
    exit_status: int
    verdicts: _containers.ScalarMap[str, int]
    rows: _containers.RepeatedCompositeFieldContainer[BookRow]
    summary: _containers.RepeatedScalarFieldContainer[str]
    html: str
    def __init__(self, passed: _Optional[bool] = ..., exit_status: _Optional[int] = ..., verdicts: _Optional[_Mapping[str, int]] = ..., rows: _Optional[_Iterable[_Union[BookRow, _Mapping]]] = ..., summary: _Optional[_Iterable[str]] = ..., html: _Optional[str] = ...) -> None: ...
