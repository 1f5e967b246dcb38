"""The HTTP calls as an OpenAPI description. It is derived from the proto, so the two can't differ."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.descriptor_pb2 import FileDescriptorSet

from .. import VERSION
from ..wire.calls import CALLS, FAMILIES_SENT_AS_TEXT, Call

Schema = dict[str, Any]

_LONG = {"type": ["string", "integer"], "pattern": "^[0-9]+$"}  # protobuf's JSON writes 64 bits as text
_SCALARS: dict[int, Schema] = {
    FieldDescriptor.TYPE_STRING: {"type": "string"},
    FieldDescriptor.TYPE_BOOL: {"type": "boolean"},
    FieldDescriptor.TYPE_BYTES: {"type": "string", "contentEncoding": "base64"},
    FieldDescriptor.TYPE_UINT32: {"type": "integer", "minimum": 0},
    FieldDescriptor.TYPE_UINT64: _LONG,
}
_ERROR = {
    "type": "object",
    "required": ["code", "message"],
    "properties": {
        "code": {"type": "string", "examples": ["invalid_argument"]},
        "message": {"type": "string"},
        "details": {"type": "array", "items": {"type": "object"}},
    },
}


def description() -> Schema:
    """OpenAPI 3.1 for every call but the stream."""
    schemas: dict[str, Schema] = {"Error": _ERROR}
    paths = {call.path: {"post": _operation(call, schemas)} for call in CALLS.values() if not call.is_stream}
    return {
        "openapi": "3.1.0",
        "info": {"title": "starcert", "version": VERSION, "description": _comments()["Certifier"]},
        "paths": paths,
        "security": [{}, {"token": []}],
        "components": {"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }


def _operation(call: Call, schemas: dict[str, Schema]) -> Schema:
    def body(schema: Schema) -> Schema:
        return {"content": {"application/json": {"schema": schema}}}

    return {
        "operationId": call.name,
        "summary": _comments()[f"Certifier.{call.name}"],
        "requestBody": {"required": True, **body(_message(call.request.DESCRIPTOR, schemas))},
        "responses": {
            "200": {"description": "The answer.", **body(_message(call.response.DESCRIPTOR, schemas))},
            "default": {"description": "The call was refused, or failed.", **body(_reference("Error"))},
        },
    }


def _reference(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _message(message: Any, schemas: dict[str, Schema]) -> Schema:
    """A reference to the message's schema, which is added to `schemas` with all that it refers to."""
    if message.full_name == "google.protobuf.Struct":
        return {"type": "object"}
    if message.name not in schemas:
        schema = schemas[message.name] = {"type": "object", "description": _comments()[message.name]}
        schema["properties"] = {field.json_name: _field(field, schemas) for field in message.fields}
        if message.name.lower() not in FAMILIES_SENT_AS_TEXT:  # which may be the record itself
            schema["additionalProperties"] = False
    return _reference(message.name)


def _field(field: Any, schemas: dict[str, Schema]) -> Schema:
    if field.message_type and field.message_type.GetOptions().map_entry:
        schema = {"type": "object", "additionalProperties": _value(field.message_type.fields_by_name["value"], schemas)}
    elif field.is_repeated:
        schema = {"type": "array", "items": _value(field, schemas)}
    else:
        schema = _value(field, schemas)
    if comment := _comments().get(f"{field.containing_type.name}.{field.name}"):
        return schema | {"description": comment}
    return schema


def _value(field: Any, schemas: dict[str, Schema]) -> Schema:
    if field.message_type:
        return _message(field.message_type, schemas)
    if field.enum_type:
        return {"type": "string", "enum": [value.name for value in field.enum_type.values]}
    return _SCALARS[field.type]


@cache
def _comments() -> dict[str, str]:
    """The comment above each definition, by a name such as Result or Result.count. The stubs don't keep them."""
    comments = {}
    described = FileDescriptorSet.FromString(files("starcert_proto.v1").joinpath("with_comments.binpb").read_bytes())
    for file in described.file:
        for place in file.source_code_info.location:
            if place.leading_comments:
                comments[_name_at(file, place.path)] = " ".join(place.leading_comments.split())
    return defaultdict(str, comments)


def _name_at(definition: Any, path: Sequence[int]) -> str:
    """A path is the number of a list in the descriptor and a place in that list, again and again."""
    names = []
    for field, at in zip(path[::2], path[1::2]):
        definition = getattr(definition, definition.DESCRIPTOR.fields_by_number[field].name)[at]
        names.append(definition.name)
    return ".".join(names)
