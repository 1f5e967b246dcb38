"""Messages in protobuf's JSON form, as they travel over HTTP."""

import json
from typing import Any

from google.protobuf import json_format

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.values import parse_json

from .calls import FAMILIES_SENT_AS_TEXT, Call


def _with_records_as_text(body: bytes) -> bytes | str:
    """A puzzle whose message is just a record's text may be sent as the record itself."""
    if not any(f'"{family}"'.encode() in body for family in (*FAMILIES_SENT_AS_TEXT, "record")):
        return body
    request = parse_json(body.decode(), "body")
    options, puzzles = request.get("options"), request.get("puzzles")
    holders: list[Any] = [request.get("puzzle"), options.get("puzzle") if isinstance(options, dict) else None]
    for holder in [*holders, *(puzzles if isinstance(puzzles, list) else ())]:
        if isinstance(holder, dict) and isinstance(holder.get("record"), dict | list):
            holder["record"] = json.dumps(holder["record"])
        for family in FAMILIES_SENT_AS_TEXT if isinstance(holder, dict) else ():
            if isinstance(holder.get(family), dict) and "json" not in holder[family]:
                holder[family] = {"json": json.dumps(holder[family])}
    return json.dumps(request)


def decode_request(call: Call, body: bytes) -> Any:
    """The request in a JSON body. Over HTTP, solutions are always asked for as text."""
    request = call.request()
    try:
        if not body.lstrip().startswith(b"{"):
            raise ValueError("it must be a JSON object")
        json_format.Parse(_with_records_as_text(body), request)
    except (json_format.ParseError, ValueError, TypeError, RecursionError) as error:
        cause = " ".join(str(error).split())[:300]
        raise InvalidArgument(f"the body is not a {call.name}Request: {cause}") from None
    if hasattr(getattr(request, "options", None), "as_text"):
        request.options.as_text = True
    return request


def encode(message: Any) -> str:
    """A message as JSON, with the fields that are empty too."""
    return json.dumps(json_format.MessageToDict(message, always_print_fields_with_no_presence=True))
