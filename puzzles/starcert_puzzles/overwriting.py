"""The guard against losing a file: no output is an input, a key, a store or another output."""

import os
import re
import stat
from collections.abc import Hashable, Iterable

from .errors import InvalidArgument

Path = str | os.PathLike[str] | None  # None stands for a file that was not asked for

_IRREPLACEABLE = {
    "a key": re.compile(rb"\s*-----BEGIN [A-Z ]*KEY-----"),
    "a store": re.compile(rb"SQLite format 3\0"),
}
_SIGNED = re.compile(rb'^\s*\{\s*"payload(?:Type)?"\s*:')


def _identity(path: str) -> Hashable | None:
    """The same for all of a file's names. It is None for a device or a pipe, which loses nothing."""
    try:
        status = os.fstat(0) if path == "-" else os.stat(path)
    except ValueError:  # no file can have this name
        return None
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    is_kept = stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)
    return (status.st_dev, status.st_ino) if is_kept else None


def _named(paths: Iterable[Path]) -> list[str]:
    return [os.fspath(path) for path in paths if path]


def start_of(path: str | os.PathLike[str], size: int = 2048) -> bytes:
    """A file's first bytes, or none if it is no plain file. Reading a pipe could wait for ever."""
    if not os.path.isfile(path):
        return b""
    try:
        with open(path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""


def require_replaceable(path: str | os.PathLike[str]) -> None:
    """Refuses a file that holds a key or a store, whether or not this run uses it."""
    start = start_of(path)
    for what, signature in _IRREPLACEABLE.items():
        if signature.match(start):
            raise InvalidArgument(f"{os.fspath(path)} is {what}, and those are never overwritten; name another file")


def require_no_signature(path: str | os.PathLike[str]) -> None:
    """Refuses what is signed, and a release's archive. Only a new certificate or release may take their place."""
    is_archive = os.path.basename(path) == "certificates.zip" and os.path.isfile(path)
    if is_archive or _SIGNED.search(start_of(path)):
        raise InvalidArgument(f"{os.fspath(path)} is signed or part of a release, and would be lost; name another file")


def require_no_loss(inputs: Iterable[Path], outputs: Iterable[Path], store: Path = None) -> None:
    """Raises InvalidArgument if writing the outputs, or using the store, would destroy a file. It writes nothing."""
    files = _named(outputs)
    for path in files:
        require_replaceable(path)
    if store:
        files += [os.fspath(store), f"{os.fspath(store)}-journal"]
    written: dict[Hashable, str] = {}
    for path in files:
        if (identity := _identity(path)) in written:
            raise InvalidArgument(f"{path} would be written twice; give each output a file of its own")
        if identity is not None:
            written[identity] = path
    for path in _named(inputs) if written else ():
        if not os.path.isdir(path) and (output := written.get(_identity(path))):
            raise InvalidArgument(f"{output} is an input, and those are never overwritten; name another file")
