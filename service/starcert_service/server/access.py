"""Who may call: TLS, client certificates and bearer tokens."""

import hashlib
import hmac
import os
import ssl

import grpc

from starcert_puzzles.errors import InvalidArgument

from ..api.errors import Unauthenticated
from .settings import Settings


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise InvalidArgument(f"{path}: {error.strerror}") from None


class Tokens:
    """Only digests are kept, so no token can reach a log, and all comparisons are of one length."""

    def __init__(self, settings: Settings) -> None:
        lines = _read(settings.token_file).removeprefix(b"\xef\xbb\xbf").splitlines() if settings.token_file else []
        tokens = [line.strip() for line in lines if line.strip() and not line.startswith(b"#")]
        if settings.token_file and not tokens:
            raise InvalidArgument(f"{settings.token_file}: there is no token in it")
        if "STARCERT_TOKEN" in os.environ and not os.environ["STARCERT_TOKEN"].strip():
            raise InvalidArgument("STARCERT_TOKEN is set, but empty")
        tokens += os.environ.get("STARCERT_TOKEN", "").encode().split()
        self._digests = [hashlib.sha256(token).digest() for token in tokens]

    def __bool__(self) -> bool:
        return bool(self._digests)

    def require(self, authorization: str) -> None:
        if not self:
            return
        scheme, _, token = authorization.partition(" ")
        offered = hashlib.sha256(token.strip().encode(errors="replace")).digest()
        matches = sum(hmac.compare_digest(offered, digest) for digest in self._digests)
        if not matches or scheme.lower() != "bearer":
            raise Unauthenticated("the bearer token is missing or wrong")


def ssl_context(settings: Settings) -> ssl.SSLContext | None:
    """For HTTP. Making it also finds a bad certificate or key, of which gRPC would say little."""
    if not settings.tls_cert:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    files = f"{settings.tls_cert} and {settings.tls_key}"
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        if files := settings.client_ca:
            context.load_verify_locations(settings.client_ca)
            context.verify_mode = ssl.CERT_REQUIRED
    except OSError as error:
        raise InvalidArgument(f"{files} can't be used for TLS: {error.strerror or error}") from None
    return context


def grpc_credentials(settings: Settings) -> grpc.ServerCredentials | None:
    if not ssl_context(settings):
        return None
    authority = _read(settings.client_ca) if settings.client_ca else None
    pair = (_read(settings.tls_key), _read(settings.tls_cert))
    return grpc.ssl_server_credentials([pair], authority, require_client_auth=bool(authority))
