"""The HTTP face of the dispatcher: the proto's calls as JSON, and the workbench's page."""

import base64
import hashlib
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web
from google.protobuf import json_format

from starcert_puzzles.errors import InvalidArgument, StarcertError
from starcert_puzzles.formats.numbers import whole_number

from ..api.errors import Unauthenticated
from ..api.options import DEFAULT_BUDGET
from ..render.pages import STYLE
from ..wire.addresses import is_loopback, join_address, split_address
from ..wire.calls import CALLS, SERVICE, Call
from ..wire.statuses import code_of, to_status
from .access import Tokens, ssl_context
from .dispatcher import SMALL_REQUEST, Dispatcher
from .observing import request_id
from .uploads import Upload

_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_STATUSES = {
    "INVALID_ARGUMENT": 400,
    "UNAUTHENTICATED": 401,
    "RESOURCE_EXHAUSTED": 429,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}
_REPORT_STYLE = base64.b64encode(
    hashlib.sha256(STYLE.encode()).digest()
).decode()  # a book's report is shown in a frame
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self'; "
    f"style-src 'self' 'sha256-{_REPORT_STYLE}'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Server": "starcert",
}


def _refusal(status: int, code: str, message: str) -> web.Response:
    return web.json_response({"code": code, "message": message}, status=status)


def _from_json(call: Call, body: bytes) -> bytes:
    request = call.request()
    try:
        if not body.lstrip().startswith(b"{"):
            raise ValueError("it must be a JSON object")
        json_format.Parse(body, request)
    except (json_format.ParseError, ValueError, TypeError, RecursionError) as error:
        raise InvalidArgument(f"the body is not a {call.name}Request: {' '.join(str(error).split())[:300]}") from None
    if hasattr(request.options, "as_text"):
        request.options.as_text = True
    return bytes(request.SerializeToString())


def _to_json(call: Call, response: bytes) -> str:
    message = call.response.FromString(response)
    return json.dumps(json_format.MessageToDict(message, always_print_fields_with_no_presence=True))


class WebServer:
    def __init__(self, dispatcher: Dispatcher, tokens: Tokens) -> None:
        self._dispatcher, self._settings, self._tokens = dispatcher, dispatcher.settings, tokens
        self._host, self._port = split_address(self._settings.web, "--web")
        self._names = {name.strip().lower() for name in self._settings.web_hosts.split(",")} - {""}
        self._files = {it.name: it.read_bytes() for it in files(__package__).joinpath("workbench").iterdir()}
        app = web.Application(middlewares=[self._guard], client_max_size=self._settings.max_message)
        app.add_routes(
            [
                web.post(f"/{SERVICE}/{{name}}", self._call),
                web.post("/workbench/{name:read|report}", self._upload),
                web.get("/{name:[^/]*}", self._file),
            ]
        )
        app.on_response_prepare.append(self._add_headers)
        # A browser that drops a stale request thereby frees its worker.
        self._runner = web.AppRunner(
            app, handler_cancellation=True, access_log=None, shutdown_timeout=self._settings.drain / 2 or 0.1
        )

    async def start(self) -> dict[str, str]:
        await self._runner.setup()
        tls = ssl_context(self._settings)
        await web.TCPSite(self._runner, self._host, self._port, ssl_context=tls).start()
        return {"the workbench": f"http{'s' * bool(tls)}://{join_address(self._host, self._runner.addresses[0][1])}/"}

    async def drain(self) -> None:
        await self._runner.cleanup()

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Another site's page can make a browser call here, or have its own name point here."""
        host, origin, own = request.headers.get("Host", ""), request.headers.get("Origin"), False
        with suppress(ValueError):
            name, local = urlsplit(f"//{host}").hostname or "", request.get_extra_info("sockname") or [""]
            own = is_loopback(name) or name in {*self._names, self._host.lower(), local[0]} - {"0.0.0.0", "::"}
        if not own:
            return _refusal(403, "permission_denied", "this Host is not the server's; --web-hosts can add it")
        if origin not in (None, f"http://{host}", f"https://{host}"):
            return _refusal(403, "permission_denied", "requests from another Origin are refused")
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            return _refusal(404, "not_found", "there is no such page")
        return web.Response(body=self._files[name], content_type=_TYPES[name.rpartition(".")[2]], charset="utf-8")

    async def _answer(self, request: web.Request, name: str, work: Callable[[bytes], Awaitable[str]]) -> web.Response:
        async def admitted() -> str:
            self._tokens.require(request.headers.get("Authorization", ""))
            try:
                body = await request.read()
            except web.HTTPRequestEntityTooLarge:
                raise self._dispatcher.limit("max_message", "the request is too large") from None
            return await work(body)

        id = request_id(request.headers.get("X-Request-Id"))
        try:
            response = web.json_response(text=await self._dispatcher.admit(name, id, admitted))
        except StarcertError as error:
            record: dict[str, Any] = {**json_format.MessageToDict(to_status(error)), "code": code_of(error).lower()}
            response = web.json_response(record, status=_STATUSES.get(code_of(error), 500))
            response.headers.update({"WWW-Authenticate": "Bearer"} if isinstance(error, Unauthenticated) else {})
        response.headers["X-Request-Id"] = id
        return response

    async def _call(self, request: web.Request) -> web.Response:
        call = CALLS.get(request.match_info["name"])
        if call is None or call.name.endswith("Stream"):
            names = ", ".join(name for name in CALLS if not name.endswith("Stream"))
            return _refusal(404, "unimplemented", f"there is no such call over HTTP; there are {names}")

        async def work(body: bytes) -> str:
            message = await self._dispatcher.aside(len(body) <= SMALL_REQUEST, _from_json, call, body)
            response = await self._dispatcher.process(call, message)
            return await self._dispatcher.aside(len(response) <= SMALL_REQUEST, _to_json, call, response)

        return await self._answer(request, call.name, work)

    async def _upload(self, request: web.Request) -> web.Response:
        operation, query = request.match_info["name"], request.query

        async def work(body: bytes) -> str:
            stars = whole_number(query["stars"], "stars") if query.get("stars") else None
            upload = Upload(query.get("name", "")[:200] or "the text", body, stars, query.get("family") or None)
            budget = min(DEFAULT_BUDGET, self._settings.max_budget)
            (answer,) = await self._dispatcher.on_workers(operation, [upload], budget)
            return await self._dispatcher.aside(False, json.dumps, answer)

        return await self._answer(request, operation, work)
