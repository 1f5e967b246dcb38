"""Who may call: TLS, client certificates and bearer tokens."""

import codecs
import hashlib
import hmac
import os
import ssl

import grpc

from starcert_puzzles.errors import InvalidArgument

from ..api.errors import Unauthenticated
from .settings import ServerSettings


def _read(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise InvalidArgument(f"{path}: {error.strerror}") from None


def _tokens_in_file(path: str) -> list[bytes]:
    """One a line. Blank lines, and those that start with #, are skipped."""
    lines = _read(path).removeprefix(codecs.BOM_UTF8).splitlines()
    tokens = [line.strip() for line in lines if line.strip() and not line.startswith(b"#")]
    if not tokens:
        raise InvalidArgument(f"{path}: there is no token in it")
    return tokens


def _tokens_in_environment() -> list[bytes]:
    text = os.environ.get("STARCERT_TOKEN")
    if text is None:
        return []
    if not text.strip():
        raise InvalidArgument("STARCERT_TOKEN is set, but empty")
    return text.encode().split()


class Tokens:
    """The bearer tokens that the server accepts. It is false if there are none.

    Only digests are kept, so no token can reach a log, and all comparisons are of one length.
    """

    def __init__(self, settings: ServerSettings) -> None:
        tokens = _tokens_in_file(settings.token_file) if settings.token_file else []
        tokens += _tokens_in_environment()
        self._digests = [hashlib.sha256(token).digest() for token in tokens]

    def __bool__(self) -> bool:
        return bool(self._digests)

    def require(self, authorization: str) -> None:
        """Raises Unauthenticated unless this Authorization header has a good token, or the server has none."""
        if not self:
            return
        scheme, _, token = authorization.partition(" ")
        offered = hashlib.sha256(token.strip().encode(errors="replace")).digest()
        # Not `any`, which would stop early and let the time tell which token matched.
        matches = sum(hmac.compare_digest(offered, digest) for digest in self._digests)
        if not matches or scheme.lower() != "bearer":
            raise Unauthenticated("the bearer token is missing or wrong")


def ssl_context(settings: ServerSettings) -> ssl.SSLContext | None:
    """TLS for HTTP, or None if it is off. Making it also finds a bad certificate or key, of which gRPC says little."""
    if not settings.tls_cert:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    loading = f"{settings.tls_cert} and {settings.tls_key}"  # for the error
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key, password="")
        if settings.client_ca:
            loading = settings.client_ca
            context.load_verify_locations(settings.client_ca)
            context.verify_mode = ssl.CERT_REQUIRED
    except OSError as error:
        raise InvalidArgument(f"{loading} can't be used for TLS: {error.strerror or error}") from None
    return context


def grpc_credentials(settings: ServerSettings) -> grpc.ServerCredentials | None:
    """TLS for gRPC, or None if it is off."""
    if not ssl_context(settings):
        return None
    authority = _read(settings.client_ca) if settings.client_ca else None
    pair = (_read(settings.tls_key), _read(settings.tls_cert))
    return grpc.ssl_server_credentials([pair], authority, require_client_auth=bool(authority))
