"""Writing a file so that a reader sees all of it or none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from .errors import InvalidArgument

FilePath = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath, binary: bool = False, mode: int = 0o666) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` when the block ends well."""
    target = os.path.realpath(path)
    folder, name = os.path.split(target)
    text: dict[str, Any] = {} if binary else {"encoding": "utf-8", "errors": "replace", "newline": ""}
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
        with open(path, "wb" if binary else "w", **text) as file:
            yield file
        return
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    try:
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
        with open(descriptor, "wb" if binary else "w", **text) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def write_file(path: FilePath, content: str | bytes, mode: int = 0o666) -> None:
    """Writes all of the content, or leaves the file as it was."""
    with replacing(path, isinstance(content, bytes), mode) as file:
        file.write(content)


def path_of(value: FilePath) -> str:
    """The path as a string. Anything that is no path is refused."""
    if not isinstance(value, str | os.PathLike):
        raise InvalidArgument(f"the path of a file belongs here, not a {type(value).__name__}", "path")
    return os.fspath(value)
