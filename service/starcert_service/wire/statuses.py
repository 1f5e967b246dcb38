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
TEMPORARY_LIMITS = ("max_queue", "max_calls", "max_streams", "max_uploads")  # a call that meets one may succeed later
_ERRORS_BY_CODE = {
    kind.code: kind for kind in (errors.Unavailable, errors.DeadlineExceeded, errors.Cancelled, errors.Unauthenticated)
}


def code_of(error: StarcertError) -> str:
    """The name of the error's gRPC status code."""
    return "INVALID_ARGUMENT" if isinstance(error, InvalidArgument) else getattr(error, "code", "INTERNAL")


def to_status(error: StarcertError) -> Any:
    """The error as a google.rpc.Status, with the details that `from_status` needs to make it again."""
    message = str(error)[:1000]
    details = []
    info = error_details_pb2.ErrorInfo(domain=DOMAIN, reason=code_of(error))
    if isinstance(error, InvalidArgument):
        details.append(error_details_pb2.BadRequest(field_violations=[{"field": error.field, "description": message}]))
        if error.field:
            message = f"{error.field}: {message}"
    elif isinstance(error, LimitExceeded):
        details.append(error_details_pb2.QuotaFailure(violations=[{"subject": error.limit, "description": message}]))
        if error.limit in TEMPORARY_LIMITS:
            details.append(error_details_pb2.RetryInfo(retry_delay={"nanos": 200_000_000}))
    elif isinstance(error, EngineDisagreement):
        message = "the engines disagree, so nothing was issued"
        info.reason = "ENGINE_DISAGREEMENT"
        info.metadata.update(puzzle=json.dumps(error.puzzle), answers=json.dumps(error.answers))
    status = status_pb2.Status(code=code_pb2.Code.Value(code_of(error)), message=message)
    for detail in [*details, info]:
        status.details.add().Pack(detail)
    return status


def from_status(code: str, message: str, details: bytes) -> StarcertError:
    """The error that a failed call stands for. `details` is a serialised google.rpc.Status, or empty."""
    bad_request = error_details_pb2.BadRequest()
    quota = error_details_pb2.QuotaFailure()
    info = error_details_pb2.ErrorInfo()
    try:
        for detail in status_pb2.Status.FromString(details).details:
            for kind in (bad_request, quota, info):
                detail.Unpack(kind)  # does nothing if the detail is of another kind
        if info.reason == "ENGINE_DISAGREEMENT":
            return EngineDisagreement(json.loads(info.metadata["puzzle"]), json.loads(info.metadata["answers"]))
    except (DecodeError, ValueError):
        pass  # the code and the message are enough to go on
    if code == "INVALID_ARGUMENT":
        if not bad_request.field_violations:
            return InvalidArgument(message)
        violation = bad_request.field_violations[0]
        return InvalidArgument(violation.description, violation.field)
    if code == "RESOURCE_EXHAUSTED":
        # gRPC itself refuses a message that is too large, without details.
        return LimitExceeded(message, quota.violations[0].subject if quota.violations else "max_message")
    if code in ("INTERNAL", "UNKNOWN", "CANCELLED") and info.domain != DOMAIN:
        code = "UNAVAILABLE"  # starcert did not send this: a connection broke, or a proxy lost its back end
    error = _ERRORS_BY_CODE.get(code, ServiceError)(message)
    error.code = code
    return error
