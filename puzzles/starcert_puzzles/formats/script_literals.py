"""The arrays and objects that a script spells out, as the values that JSON would give."""

import codecs
import re
from dataclasses import dataclass
from typing import Any

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from ..errors import ReadError
from .values import Computed, LocatedList, LocatedObject

_MOST_VALUES = 5_000_000  # constants that name each other could otherwise multiply without end
_DEEPEST = 100
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_TRANSPARENT = ("as_expression", "satisfies_expression", "parenthesized_expression", "non_null_expression")
_ASSIGNMENTS = ("assignment_expression", "augmented_assignment_expression", "update_expression")
_CHANGING_METHODS = {"push", "pop", "shift", "unshift", "splice", "reverse", "sort", "fill", "copyWithin"}
_ESCAPE = re.compile(r"\\(u\{[0-9a-fA-F]{1,5}\}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)", re.DOTALL)


@dataclass(eq=False)
class Literal:
    """An array or an object that is no part of another."""

    name: str  # of the constant that holds it, if there is one
    line: int
    value: Any
    size: int  # in values
    is_used: bool = False  # in a later literal, where it will be read
    changed_on_line: int = 0


def literals_in(code: str) -> list[Literal]:
    """A script's literals in order, without those that a later one takes in."""
    reader = _Reader()
    reader.visit(_parse(code))
    return [literal for literal in reader.literals if not literal.is_used or literal.changed_on_line]


def _parse(code: str) -> Node:
    """TypeScript takes in JavaScript. A file may also have JSX, or be one bare object."""
    typescript, tsx = tree_sitter_typescript.language_typescript(), tree_sitter_typescript.language_tsx()
    roots = []
    for grammar, text in ((typescript, code), (tsx, code), (typescript, f"({code}\n)")):
        roots.append(Parser(Language(grammar)).parse(text.encode(errors="replace")).root_node)
        is_block = roots[-1].named_child_count == 1 and roots[-1].named_children[0].type == "statement_block"
        if not roots[-1].has_error and not is_block:
            return roots[-1]
    node = roots[0]
    while not node.is_error and (broken := next((child for child in node.children if child.has_error), None)):
        node = broken
    raise ReadError(f"line {_line(node)} is in no format that starcert reads: it is not JavaScript or TypeScript")


def _line(node: Node) -> int:
    return node.start_point[0] + 1


def _text(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node and node.text else ""


def _children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _unwrapped(node: Node) -> Node:
    """Without what only speaks of types, or freezes a value."""
    while True:
        arguments = node.child_by_field_name("arguments")
        if node.type in _TRANSPARENT and _children(node):
            node = _children(node)[0]
        elif arguments and _children(arguments) and _text(node.child_by_field_name("function")) == "Object.freeze":
            node = _children(arguments)[0]
        else:
            return node


def _unescaped(escape: re.Match[str]) -> str:
    body = escape[1]
    if len(body) > 1:
        return chr(int(body.strip("ux{}"), 16))
    return codecs.decode(escape[0], "unicode_escape") if body in "nrtbfv" else body.strip("\n")


class _Reader:
    def __init__(self) -> None:
        self.literals: list[Literal] = []
        self._named: dict[str, Literal] = {}
        self._size = 0  # of all the values so far

    def visit(self, root: Node) -> None:
        """Walks the statements in order, and takes each literal whole."""
        waiting = [(root, "")]
        while waiting:
            node, name = waiting.pop()
            node = _unwrapped(node)
            if node.type in ("array", "object"):
                self.literals.append(self._keep(node, name))
            elif name and node.type in ("number", "string", "template_string", "true", "false"):
                self._keep(node, name)
            elif node.type == "variable_declarator" or self._defines_a_name(node):
                target = node.child_by_field_name("name") or node.child_by_field_name("left")
                if value := node.child_by_field_name("value") or node.child_by_field_name("right"):
                    waiting.append((value, _text(target)))
            else:
                self._note_changes(node)
                waiting += [(child, "") for child in reversed(node.named_children)]

    def _keep(self, node: Node, name: str) -> Literal:
        before = self._size
        value = self._value(node, 0)
        literal = Literal(name, _line(node), value, self._size - before)
        if name:
            self._named[name] = literal
        return literal

    def _defines_a_name(self, node: Node) -> bool:
        target = node.child_by_field_name("left")
        return node.type == "assignment_expression" and target is not None and self._owner(target) is None

    def _owner(self, node: Node | None) -> Literal | None:
        """The literal that an expression such as levels[0].grid is a part of."""
        while node and _text(node) not in self._named:
            node = node.child_by_field_name("object")
        return self._named[_text(node)] if node else None

    def _note_changes(self, node: Node) -> None:
        target = None
        if node.type in _ASSIGNMENTS:
            target = node.child_by_field_name("left") or node.child_by_field_name("argument")
        elif node.type == "call_expression" and (function := node.child_by_field_name("function")):
            method = _text(function.child_by_field_name("property"))
            target = function if method in _CHANGING_METHODS else None
        if owner := self._owner(target):
            owner.changed_on_line = owner.changed_on_line or _line(node)

    def _count(self, values: int) -> None:
        self._size += values
        if self._size > _MOST_VALUES:
            raise ReadError(f"this script holds more than {_MOST_VALUES:,} values")

    def _value(self, node: Node, depth: int) -> Any:
        node = _unwrapped(node)
        self._count(1)
        if depth > _DEEPEST:
            raise ReadError(f"line {_line(node)}: the literals are nested too deeply")
        if node.type == "array":
            return self._array(node, depth)
        if node.type == "object":
            return self._object(node, depth)
        text = _text(node)
        if node.type in _CONSTANTS:
            return _CONSTANTS[node.type]
        if node.type in ("number", "unary_expression") and re.fullmatch(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]+)?", text):
            return float(text) if "." in text else int(text)
        if node.type == "string" or (node.type == "template_string" and "${" not in text):
            return _ESCAPE.sub(_unescaped, text[1:-1])
        named = self._named.get(text) if node.type in ("identifier", "shorthand_property_identifier") else None
        if named and not named.changed_on_line:
            self._count(named.size)
            named.is_used = True
            return named.value
        return Computed(_line(node))

    def _array(self, node: Node, depth: int) -> LocatedList:
        items = LocatedList()
        items.spans = [(child.start_byte, child.end_byte) for child in _children(node)]
        for child in _children(node):
            if child.type == "spread_element" and _children(child):
                spread = self._value(_children(child)[0], depth + 1)
                items += spread if isinstance(spread, list) else [Computed(_line(child))]
            else:
                items.append(self._value(child, depth + 1))
        items.has_code = any(map(Computed.is_in, items))
        return items

    def _object(self, node: Node, depth: int) -> LocatedObject:
        fields = LocatedObject()
        fields.line, fields.spans = _line(node), {}
        for child in _children(node):
            key, value = child.child_by_field_name("key"), child.child_by_field_name("value")
            if key and value and key.type != "computed_property_name":
                fields[_text(key).strip("\"'")] = self._value(value, depth + 1)
                if _unwrapped(value).type != "identifier":  # whose constant other levels may share
                    fields.spans[_text(key).strip("\"'")] = _unwrapped(value).start_byte, _unwrapped(value).end_byte
            elif child.type == "shorthand_property_identifier":
                fields[_text(child)] = self._value(child, depth + 1)
            elif child.type == "method_definition":
                fields[_text(child.child_by_field_name("name"))] = Computed(_line(child))
            else:
                is_spread = child.type == "spread_element" and _children(child)
                spread = self._value(_children(child)[0], depth + 1) if is_spread else None
                fields.update(spread if isinstance(spread, dict) else {Computed.KEYS: Computed(_line(child))})
        fields.has_code = any(map(Computed.is_in, fields.values()))
        return fields
