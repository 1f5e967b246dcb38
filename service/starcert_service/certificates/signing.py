"""Ed25519 signatures in DSSE envelopes. A signature says who issued a certificate, never that it is true."""

import base64
import hashlib
import json
import os
from collections.abc import Sequence
from typing import Any

from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from starcert_checkers.verifier import PAYLOAD_TYPE, Refused, from_base64, need, parse
from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.files import FilePath, write_file

_PEM = serialization.Encoding.PEM


def key_id(key: Ed25519PublicKey) -> str:
    return hashlib.sha256(key.public_bytes_raw()).hexdigest()[:16]


def keygen(path: FilePath) -> str:
    """Writes a private key to `path` and its public key to `path`.pub. Returns the key's id."""
    private, public = os.fspath(path), f"{os.fspath(path)}.pub"
    for existing in filter(os.path.lexists, (private, public)):
        raise InvalidArgument(f"{existing} exists; a key is never overwritten", "path")
    key = Ed25519PrivateKey.generate()
    secret = key.private_bytes(_PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_file(private, secret, mode=0o600)
    write_file(public, key.public_key().public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo))
    return key_id(key.public_key())


def _read(path: FilePath) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(1 << 16)
    except OSError as error:
        raise InvalidArgument(f"{os.fspath(path)}: {error.strerror}", "key") from None


def _load(loader: Any, kind: Any, what: str, name: str, *arguments: Any) -> Any:
    try:
        key = loader(*arguments)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, kind):
        raise InvalidArgument(f"{name} is not an {what} key in PEM form; `starcert keygen` makes one", "key")
    return key


def _public_key(pem: bytes, name: str) -> Ed25519PublicKey:
    key: Ed25519PublicKey = _load(serialization.load_pem_public_key, Ed25519PublicKey, "Ed25519 public", name, pem)
    return key


def read_public_key(path: FilePath) -> str:
    """As PEM. Anything else, and a private key above all, is refused before it can be sent anywhere."""
    key = _public_key(_read(path), os.fspath(path))
    return key.public_bytes(_PEM, serialization.PublicFormat.SubjectPublicKeyInfo).decode()


def _signed_bytes(payload_type: str, payload: bytes) -> bytes:
    return b"DSSEv1 %d %s %d %s" % (len(payload_type), payload_type.encode(), len(payload), payload)


class Signer:
    def __init__(self, path: FilePath) -> None:
        loader, what = serialization.load_pem_private_key, "unencrypted Ed25519 private"
        self._key: Ed25519PrivateKey = _load(loader, Ed25519PrivateKey, what, os.fspath(path), _read(path), None)

    def sign(self, payload: bytes, payload_type: str = PAYLOAD_TYPE) -> bytes:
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
    envelope = parse(data, most_parts)
    signatures: Any = envelope.get("signatures")
    need(envelope.get("payloadType") == payload_type and signatures, "it is not signed")
    need(isinstance(signatures, list) and len(signatures) <= 16, "its signatures are malformed")
    message = _signed_bytes(payload_type, from_base64(envelope.get("payload"), "the envelope's payload"))
    for signature in signatures:
        need(isinstance(signature, dict), "its signatures are malformed")
        for key in keys:
            try:
                key.verify(from_base64(signature.get("sig"), "a signature"), message)
            except InvalidSignature:
                continue
            return key_id(key)
    raise Refused("it is not signed by a trusted key")
