"""Ed25519 signatures in DSSE envelopes. A signature says who issued a certificate, never that it is true."""

import base64
import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from starcert_checkers.verifier import PAYLOAD_TYPE, Refused, from_any_base64, need, parse
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath, write_file

_PEM = serialization.Encoding.PEM
_LARGEST_KEY_FILE = 1 << 16  # bytes
_MOST_SIGNATURES = 16
_UNREADABLE_KEY = (ValueError, TypeError, UnsupportedAlgorithm)  # what loading one can raise


def key_id(key: Ed25519PublicKey) -> str:
    """A short name for a key: the start of its SHA-256."""
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()[:16]


def keygen(path: FilePath) -> str:
    """Writes a private key to `path` and its public key to `path`.pub. Returns the key's id."""
    private = os.fspath(path)
    public = f"{private}.pub"
    for name in (private, public):
        if os.path.lexists(name):
            raise InvalidArgument(f"{name} exists; a key is never overwritten", "path")
    key = Ed25519PrivateKey.generate()
    secret = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_file(private, secret, mode=0o600)
    write_file(public, key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo))
    return key_id(key.public_key())


def _read_key_file(path: FilePath) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(_LARGEST_KEY_FILE)
    except OSError as error:
        raise InvalidArgument(f"{os.fspath(path)}: {error.strerror}", "key") from None


def _wrong_key(name: str, wanted: str) -> InvalidArgument:
    return InvalidArgument(f"{name} is not an {wanted} key in PEM form; `starcert keygen` makes one", "key")


def _public_key(pem: bytes, name: str) -> Ed25519PublicKey:
    with suppress(*_UNREADABLE_KEY):
        key = serialization.load_pem_public_key(pem)
        if isinstance(key, Ed25519PublicKey):
            return key
    raise _wrong_key(name, "Ed25519 public")


def _private_key(pem: bytes, name: str) -> Ed25519PrivateKey:
    with suppress(*_UNREADABLE_KEY):
        key = serialization.load_pem_private_key(pem, password=None)
        if isinstance(key, Ed25519PrivateKey):
            return key
    raise _wrong_key(name, "unencrypted Ed25519 private")


def read_public_key(path: FilePath) -> str:
    """The public key in a file, as PEM. Anything else, above all a private key, is refused before it can be sent."""
    key = _public_key(_read_key_file(path), os.fspath(path))
    return key.public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()


def _signed_bytes(payload_type: str, payload: bytes) -> bytes:
    """What a signature covers: DSSE's "pre-authentication encoding" of the payload and its type."""
    return b"DSSEv1 %d %s %d %s" % (len(payload_type), payload_type.encode(), len(payload), payload)


class Signer:
    """Signs with the private key in a file."""

    def __init__(self, path: FilePath) -> None:
        self._key = _private_key(_read_key_file(path), os.fspath(path))

    def sign(self, payload: bytes, payload_type: str = PAYLOAD_TYPE) -> bytes:
        """An envelope, as JSON, that holds the payload and its signature."""
        signature = self._key.sign(_signed_bytes(payload_type, payload))
        envelope = {
            "payloadType": payload_type,
            "payload": base64.b64encode(payload).decode(),
            "signatures": [{"keyid": key_id(self._key.public_key()), "sig": base64.b64encode(signature).decode()}],
        }
        return json.dumps(envelope, indent=1).encode() + b"\n"


def trusted_signer(
    data: bytes, trusted_keys: Sequence[str], payload_type: str = PAYLOAD_TYPE, most_parts: int = 10_000
) -> str:
    """The id of a trusted key that signed this envelope. Raises Refused if there is none."""
    keys = [_public_key(pem.encode(), "a trusted key") for pem in trusted_keys]
    envelope = parse(data, most_parts, numbers=None)
    signatures: Any = envelope.get("signatures")
    need(envelope.get("payloadType") == payload_type and signatures, "it is not signed")
    need(isinstance(signatures, list) and len(signatures) <= _MOST_SIGNATURES, "its signatures are malformed")
    message = _signed_bytes(payload_type, from_any_base64(envelope.get("payload"), "the envelope's payload"))
    for signature in (signature for signature in signatures if isinstance(signature, dict)):
        for key in keys:
            try:
                key.verify(from_any_base64(signature.get("sig"), "a signature"), message)
            except (InvalidSignature, Refused):  # another signer's fault doesn't void a good signature
                continue
            return key_id(key)
    raise Refused("it is not signed by a trusted key")
