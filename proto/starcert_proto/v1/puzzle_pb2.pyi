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
    __slots__ = ("star_battle", "takuzu", "model", "zip", "seating", "packing", "sudoku", "arrows", "record", "answer")
    STAR_BATTLE_FIELD_NUMBER: _ClassVar[int]
    TAKUZU_FIELD_NUMBER: _ClassVar[int]
    MODEL_FIELD_NUMBER: _ClassVar[int]
    ZIP_FIELD_NUMBER: _ClassVar[int]
    SEATING_FIELD_NUMBER: _ClassVar[int]
    PACKING_FIELD_NUMBER: _ClassVar[int]
    SUDOKU_FIELD_NUMBER: _ClassVar[int]
    ARROWS_FIELD_NUMBER: _ClassVar[int]
    RECORD_FIELD_NUMBER: _ClassVar[int]
    ANSWER_FIELD_NUMBER: _ClassVar[int]
    star_battle: StarBattle
    takuzu: Takuzu
    model: Model
    zip: Zip
    seating: Seating
    packing: Packing
    sudoku: Sudoku
    arrows: Arrows
    record: str
    answer: str
    def __init__(self, star_battle: _Optional[_Union[StarBattle, _Mapping]] = ..., takuzu: _Optional[_Union[Takuzu, _Mapping]] = ..., model: _Optional[_Union[Model, _Mapping]] = ..., zip: _Optional[_Union[Zip, _Mapping]] = ..., seating: _Optional[_Union[Seating, _Mapping]] = ..., packing: _Optional[_Union[Packing, _Mapping]] = ..., sudoku: _Optional[_Union[Sudoku, _Mapping]] = ..., arrows: _Optional[_Union[Arrows, _Mapping]] = ..., record: _Optional[str] = ..., answer: _Optional[str] = ...) -> None: ...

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

class Zip(_message.Message):
    __slots__ = ("width", "height", "numbers", "walls", "voids")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    NUMBERS_FIELD_NUMBER: _ClassVar[int]
    WALLS_FIELD_NUMBER: _ClassVar[int]
    VOIDS_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    numbers: _containers.RepeatedScalarFieldContainer[str]
    walls: _containers.RepeatedScalarFieldContainer[str]
    voids: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., numbers: _Optional[_Iterable[str]] = ..., walls: _Optional[_Iterable[str]] = ..., voids: _Optional[_Iterable[str]] = ...) -> None: ...

class Seating(_message.Message):
    __slots__ = ("json",)
    JSON_FIELD_NUMBER: _ClassVar[int]
    json: str
    def __init__(self, json: _Optional[str] = ...) -> None: ...

class Packing(_message.Message):
    __slots__ = ("page", "pieces", "turn", "flip")
    PAGE_FIELD_NUMBER: _ClassVar[int]
    PIECES_FIELD_NUMBER: _ClassVar[int]
    TURN_FIELD_NUMBER: _ClassVar[int]
    FLIP_FIELD_NUMBER: _ClassVar[int]
    page: _containers.RepeatedScalarFieldContainer[str]
    pieces: _containers.RepeatedCompositeFieldContainer[Piece]
    turn: bool
    flip: bool
    def __init__(self, page: _Optional[_Iterable[str]] = ..., pieces: _Optional[_Iterable[_Union[Piece, _Mapping]]] = ..., turn: _Optional[bool] = ..., flip: _Optional[bool] = ...) -> None: ...

class Piece(_message.Message):
    __slots__ = ("shape", "count")
    SHAPE_FIELD_NUMBER: _ClassVar[int]
    COUNT_FIELD_NUMBER: _ClassVar[int]
    shape: _containers.RepeatedScalarFieldContainer[str]
    count: int
    def __init__(self, shape: _Optional[_Iterable[str]] = ..., count: _Optional[int] = ...) -> None: ...

class Sudoku(_message.Message):
    __slots__ = ("givens", "box", "boards", "diagonals")
    GIVENS_FIELD_NUMBER: _ClassVar[int]
    BOX_FIELD_NUMBER: _ClassVar[int]
    BOARDS_FIELD_NUMBER: _ClassVar[int]
    DIAGONALS_FIELD_NUMBER: _ClassVar[int]
    givens: str
    box: _containers.RepeatedScalarFieldContainer[int]
    boards: _containers.RepeatedScalarFieldContainer[str]
    diagonals: bool
    def __init__(self, givens: _Optional[str] = ..., box: _Optional[_Iterable[int]] = ..., boards: _Optional[_Iterable[str]] = ..., diagonals: _Optional[bool] = ...) -> None: ...

class Arrows(_message.Message):
    __slots__ = ("width", "height", "arrows")
    WIDTH_FIELD_NUMBER: _ClassVar[int]
    HEIGHT_FIELD_NUMBER: _ClassVar[int]
    ARROWS_FIELD_NUMBER: _ClassVar[int]
    width: int
    height: int
    arrows: _containers.RepeatedCompositeFieldContainer[Arrow]
    def __init__(self, width: _Optional[int] = ..., height: _Optional[int] = ..., arrows: _Optional[_Iterable[_Union[Arrow, _Mapping]]] = ...) -> None: ...

class Arrow(_message.Message):
    __slots__ = ("cells", "heading")
    CELLS_FIELD_NUMBER: _ClassVar[int]
    HEADING_FIELD_NUMBER: _ClassVar[int]
    cells: _containers.RepeatedScalarFieldContainer[str]
    heading: str
    def __init__(self, cells: _Optional[_Iterable[str]] = ..., heading: _Optional[str] = ...) -> None: ...
