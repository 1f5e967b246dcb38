"""Serves the dispatcher over HTTP: the proto's calls as JSON, and the workbench's page."""

import asyncio
import base64
import hashlib
import json
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from aiohttp import web
from google.protobuf import json_format

from starcert_puzzles.errors import InvalidArgument, StarcertError
from starcert_puzzles.formats.context import ReadSettings
from starcert_puzzles.formats.values import whole_number

from ..api.errors import DeadlineExceeded, Unauthenticated
from ..render.pages import STYLE
from ..wire.addresses import is_loopback, join_address, split_address
from ..wire.calls import CALLS, SERVICE
from ..wire.statuses import code_of, to_status
from . import openapi, origins
from .access import Tokens, ssl_context
from .dispatcher import Dispatcher
from .observing import request_id
from .workbench_jobs import declarations
from .workbench_jobs.uploads import Upload

_OPENAPI = "openapi.json"
_CONTENT_TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "json": "application/json",
}
_HTTP_STATUSES = {
    "INVALID_ARGUMENT": 400,
    "UNAUTHENTICATED": 401,
    "RESOURCE_EXHAUSTED": 429,
    "UNAVAILABLE": 503,
    "DEADLINE_EXCEEDED": 504,
}
# A book's report is shown in a frame, so the policy must allow its inline style.
_REPORT_STYLE_HASH = base64.b64encode(hashlib.sha256(STYLE.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; img-src 'self' blob:; "
    f"style-src 'self' 'sha256-{_REPORT_STYLE_HASH}'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Vary": "Origin",
    "Cache-Control": "no-cache",
    "Server": "starcert",
}


def _refusal(status: int, code: str, message: str) -> web.Response:
    return web.json_response({"code": code, "message": message}, status=status)


def _error_response(error: StarcertError) -> web.Response:
    """The error's gRPC status as JSON, under the nearest HTTP status."""
    code = code_of(error)
    record: dict[str, Any] = {**json_format.MessageToDict(to_status(error)), "code": code.lower()}
    response = web.json_response(record, status=_HTTP_STATUSES.get(code, 500))
    if isinstance(error, Unauthenticated):
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


class WebServer:
    """Serves the calls, the workbench's uploads and the workbench's files."""

    def __init__(self, dispatcher: Dispatcher, tokens: Tokens) -> None:
        self._dispatcher = dispatcher
        self._settings = dispatcher.settings
        self._tokens = tokens
        self._host, self._port = split_address(self._settings.web, "--web")
        self._extra_hosts = {name.strip().lower() for name in self._settings.web_hosts.split(",")} - {""}
        self._other_origins = origins.origins_in(self._settings.web_origins)
        self._files = {file.name: file.read_bytes() for file in files(__package__).joinpath("workbench").iterdir()}
        self._files["families.js"] = declarations.module()
        self._files[_OPENAPI] = json.dumps(openapi.description(), indent=1).encode()
        app = web.Application(middlewares=[self._guard], client_max_size=self._settings.max_message)
        app.add_routes(
            [
                web.post(f"/{SERVICE}/{{name}}", self._call),
                web.options(f"/{SERVICE}/{{name}}", self._preflight),
                web.post("/workbench/{name:open|ask|make|gate|mend|correct|release}", self._upload),
                web.get("/{name:[^/]*}", self._file),
            ]
        )
        app.on_response_prepare.append(self._add_headers)
        self._runner = web.AppRunner(
            app,
            handler_cancellation=True,  # a browser that drops a stale request thereby frees its worker
            access_log=None,
            # aiohttp waits this long twice, and takes 0 to mean no limit.
            shutdown_timeout=self._settings.drain / 2 or 0.1,
        )

    async def start(self) -> dict[str, str]:
        """Starts listening, and returns the address in use."""
        await self._runner.setup()
        tls = ssl_context(self._settings)
        await web.TCPSite(self._runner, self._host, self._port, ssl_context=tls).start()
        scheme = "https" if tls else "http"
        port = self._runner.addresses[0][1]
        return {"the workbench": f"{scheme}://{join_address(self._host, port)}/"}

    async def drain(self) -> None:
        """Gives the requests in hand time to end, and stops."""
        await self._runner.cleanup()

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(_HEADERS)
        if self._is_from_a_listed_site(request):
            response.headers.update(origins.headers_for(request.headers["Origin"]))

    def _is_from_a_listed_site(self, request: web.Request) -> bool:
        """Such a site may make the calls, and read their description. The workbench's routes are not for it."""
        is_for_programs = request.path.startswith(f"/{SERVICE}/") or request.path == f"/{_OPENAPI}"
        return is_for_programs and request.headers.get("Origin") in self._other_origins

    async def _preflight(self, request: web.Request) -> web.Response:
        return web.Response(status=204, headers=origins.PREFLIGHT_HEADERS)

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Refuses other sites, whose pages can make a browser call here, or whose names can point here."""
        host = request.headers.get("Host", "")
        origin = request.headers.get("Origin")
        if not self._is_own_host(host, request):
            return _refusal(403, "permission_denied", "this Host is not the server's; --web-hosts can add it")
        if origin not in (None, f"http://{host}", f"https://{host}") and not self._is_from_a_listed_site(request):
            return _refusal(403, "permission_denied", "this Origin is not the server's; --web-origins can add it")
        return await handler(request)

    def _is_own_host(self, host: str, request: web.Request) -> bool:
        """Whether a Host header names this server: loopback, a name in the settings, or the address that was called."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        socket_name = request.get_extra_info("sockname")
        called_address = socket_name[0] if socket_name else ""
        own_names = {*self._extra_hosts, self._host.lower(), called_address} - {"0.0.0.0", "::"}
        return is_loopback(name) or name in own_names

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            return _refusal(404, "not_found", "there is no such page")
        extension = name.rpartition(".")[2]
        return web.Response(body=self._files[name], content_type=_CONTENT_TYPES[extension], charset="utf-8")

    async def _answer(self, request: web.Request, name: str, work: Callable[[bytes], Awaitable[bytes]]) -> web.Response:
        """Checks the token and gives the body to `work`, within the dispatcher's limits. `work` returns JSON."""

        async def admitted() -> bytes:
            self._tokens.require(request.headers.get("Authorization", ""))
            with self._dispatcher.holding_upload() as hold:
                return await work(await self._read_body(request, hold))

        id = request_id(request.headers.get("X-Request-Id"))
        try:
            body = await self._dispatcher.admit(name, id, admitted)
            response = web.Response(body=body, content_type="application/json", charset="utf-8")
        except StarcertError as error:
            response = _error_response(error)
        response.headers["X-Request-Id"] = id
        return response

    async def _read_body(self, request: web.Request, hold: Callable[[int], None]) -> bytes:
        """The body, counted against the limits as it arrives."""
        body = bytearray()
        try:
            while chunk := await asyncio.wait_for(request.content.readany(), self._settings.stream_idle):
                body += chunk
                if len(body) > self._settings.max_message:
                    raise self._dispatcher.limit_error("max_message", "the request is too large")
                hold(len(body))
        except TimeoutError:
            raise DeadlineExceeded(str(self._dispatcher.limit_error("stream_idle", "the upload stood still"))) from None
        except web.RequestPayloadError:
            raise InvalidArgument("the body is damaged, or does not fit its Content-Encoding") from None
        return bytes(body)

    async def _call(self, request: web.Request) -> web.Response:
        call = CALLS.get(request.match_info["name"])
        if call is None or call.is_stream:
            names = ", ".join(other.name for other in CALLS.values() if not other.is_stream)
            return _refusal(404, "unimplemented", f"there is no such call over HTTP; there are {names}")

        return await self._answer(request, call.name, partial(self._dispatcher.process, call, is_json=True))

    async def _upload(self, request: web.Request) -> web.Response:
        operation = request.match_info["name"]
        query = request.query

        async def work(body: bytes) -> bytes:
            stars = whole_number(query["stars"], "stars") if query.get("stars") else None
            name = query.get("name", "")[:200] or "the text"
            ignored, mapped = (query.get(key, "").replace(",", " ").split() for key in ("ignore", "map"))
            settings = ReadSettings(stars, family=query.get("family") or None, ignore_keys=ignored, map=mapped)
            upload = Upload(name, body, settings)
            return await self._dispatcher.process_upload(operation, upload)

        return await self._answer(request, operation, work)
