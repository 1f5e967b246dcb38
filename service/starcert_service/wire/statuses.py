"""Errors as gRPC statuses with google.rpc details, and back."""

import json
from typing import Any

from google.protobuf.message import DecodeError
from google.rpc import code_pb2, error_details_pb2, status_pb2

from starcert_puzzles.errors import InvalidArgument, StarcertError

from ..api import errors
from ..api.errors import EngineDisagreement, LimitExceeded, ServiceError

DETAILS_KEY = "grpc-status-details-bin"
DOMAIN = "starcert"
PASSING_LIMITS = ("max_queue", "max_calls", "max_streams")  # waiting helps
_BY_CODE = {
    kind.code: kind for kind in (errors.Unavailable, errors.DeadlineExceeded, errors.Cancelled, errors.Unauthenticated)
}


def code_of(error: StarcertError) -> str:
    return "INVALID_ARGUMENT" if isinstance(error, InvalidArgument) else getattr(error, "code", "INTERNAL")


def to_status(error: StarcertError) -> Any:
    message, details = str(error)[:1000], list[Any]()
    info = error_details_pb2.ErrorInfo(domain=DOMAIN, reason=code_of(error))
    if isinstance(error, InvalidArgument):
        details.append(error_details_pb2.BadRequest(field_violations=[{"field": error.field, "description": message}]))
        message = f"{error.field}: {message}" if error.field else message
    elif isinstance(error, LimitExceeded):
        details.append(error_details_pb2.QuotaFailure(violations=[{"subject": error.limit, "description": message}]))
        if error.limit in PASSING_LIMITS:
            details.append(error_details_pb2.RetryInfo(retry_delay={"nanos": 200_000_000}))
    elif isinstance(error, EngineDisagreement):
        info.reason, message = "ENGINE_DISAGREEMENT", "the engines disagree, so nothing was issued"
        info.metadata.update(puzzle=json.dumps(error.puzzle), answers=json.dumps(error.answers))
    status = status_pb2.Status(code=code_pb2.Code.Value(code_of(error)), message=message)
    for detail in [*details, info]:
        status.details.add().Pack(detail)
    return status


def from_status(code: str, message: str, details: bytes) -> StarcertError:
    bad, quota, info = error_details_pb2.BadRequest(), error_details_pb2.QuotaFailure(), error_details_pb2.ErrorInfo()
    try:
        for detail in status_pb2.Status.FromString(details).details:
            for kind in (bad, quota, info):
                detail.Unpack(kind)
        if info.reason == "ENGINE_DISAGREEMENT":
            return EngineDisagreement(json.loads(info.metadata["puzzle"]), json.loads(info.metadata["answers"]))
    except (DecodeError, ValueError):
        pass
    if code == "INVALID_ARGUMENT":
        violation = next(iter(bad.field_violations), None)
        return InvalidArgument(violation.description, violation.field) if violation else InvalidArgument(message)
    if code == "RESOURCE_EXHAUSTED":
        # gRPC itself refuses a message that is too large, without details.
        return LimitExceeded(message, quota.violations[0].subject if quota.violations else "max_message")
    if code in ("INTERNAL", "UNKNOWN", "CANCELLED") and info.domain != DOMAIN:
        code = "UNAVAILABLE"  # not starcert's word: a connection broke, or a proxy lost its back end
    error = _BY_CODE.get(code, ServiceError)(message)
    error.code = code
    return error
