"""Which other sites' pages may make the calls from a browser."""

import re

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.words import shown

_ORIGIN = re.compile(r"(https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}  # which a browser leaves out

# The answer to the question that a browser asks before such a call.
PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, X-Request-Id",
    "Access-Control-Allow-Private-Network": "true",
    "Access-Control-Max-Age": "600",
}


def origins_in(setting: str) -> set[str]:
    """The origins of --web-origins, as a browser writes them. Raises InvalidArgument for anything else."""
    origins = set()
    for word in setting.lower().replace(",", " ").split():
        match = _ORIGIN.fullmatch(word)
        if not match:
            cause = f"--web-origins takes whole origins such as https://example.org, and not {shown(word)}"
            raise InvalidArgument(cause, "--web-origins")
        scheme, host, port = match.groups()
        origins.add(f"{scheme}://{host}" if port in (None, _USUAL_PORTS[scheme]) else f"{scheme}://{host}:{port}")
    return origins


def headers_for(origin: str) -> dict[str, str]:
    """What lets a page of this origin read a response."""
    return {"Access-Control-Allow-Origin": origin, "Access-Control-Expose-Headers": "X-Request-Id"}
