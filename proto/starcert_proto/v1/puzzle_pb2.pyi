from google.protobuf.internal import containers as _containers
from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_NONE: _ClassVar[Verdict]
    VERDICT_UNIQUE: _ClassVar[Verdict]
    VERDICT_MULTIPLE: _ClassVar[Verdict]
    VERDICT_UNKNOWN: _ClassVar[Verdict]
    VERDICT_INVALID: _ClassVar[Verdict]
VERDICT_UNSPECIFIED: Verdict
VERDICT_NONE: Verdict
VERDICT_UNIQUE: Verdict
VERDICT_MULTIPLE: Verdict
VERDICT_UNKNOWN: Verdict
VERDICT_INVALID: Verdict

class Puzzle(_message.Message):
    __slots__ = ("star_battle", "takuzu", "model", "answer")
    STAR_BATTLE_FIELD_NUMBER: _ClassVar[int]
    TAKUZU_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    star_battle: StarBattle
    takuzu: Takuzu
    model: Model
    answer: str
    def __init__(self, star_battle: _Optional[_Union[StarBattle, _Mapping]] = ..., takuzu: _Optional[_Union[Takuzu, _Mapping]] = ..., model: _Optional[_Union[Model, _Mapping]] = ..., answer: _Optional[str] = ...) -> None: ...

class StarBattle(_message.Message):
    __slots__ = ("boards", "stars", "givens")
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    STARS_FIELD_NUMBER: _ClassVar[int]
    GIVENS_FIELD_NUMBER: _ClassVar[int]
    boards: _containers.RepeatedScalarFieldContainer[str]
    stars: int
    givens: str
    def __init__(self, boards: _Optional[_Iterable[str]] = ..., stars: _Optional[int] = ..., givens: _Optional[str] = ...) -> None: ...

class Takuzu(_message.Message):
    __slots__ = ("width", "height", "givens", "signs", "distinct_lines")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    GIVENS_FIELD_NUMBER: _ClassVar[int]
    SIGNS_FIELD_NUMBER: _ClassVar[int]
    DISTINCT_LINES_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    givens: str
    signs: _containers.RepeatedScalarFieldContainer[str]
    distinct_lines: bool
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., givens: _Optional[str] = ..., signs: _Optional[_Iterable[str]] = ..., distinct_lines: _Optional[bool] = ...) -> None: ...

class Model(_message.Message):
    __slots__ = ("json",)
    JSON_FIELD_NUMBER: _ClassVar[int]
    json: str
    def __init__(self, json: _Optional[str] = ...) -> None: ...
