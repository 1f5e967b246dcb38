"""Writing a file so that a reader sees all of it or none."""

import errno
import hashlib
import os
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

from .errors import InvalidArgument, WriteError
from .overwriting import require_replaceable, start_of

FilePath = str | os.PathLike[str]


@contextmanager
def replacing(path: FilePath, binary: bool = False, mode: int = 0o666) -> Iterator[IO[Any]]:
    """A file that takes the place of `path` when the block ends well, and keeps its mode. Raises WriteError."""
    with naming_failures(path), _draft_for(path, mode) as descriptor:
        text: dict[str, Any] = {} if binary else {"encoding": "utf-8", "errors": "replace", "newline": ""}
        can_read_back = stat.S_ISREG(os.fstat(descriptor).st_mode)
        with open(descriptor, ("w+b" if can_read_back else "wb") if binary else "w", closefd=False, **text) as file:
            yield file


@contextmanager
def naming_failures(path: FilePath) -> Iterator[None]:
    """Turns what the system refuses within the block into a WriteError about the user's own path."""
    try:
        yield
    except (WriteError, BrokenPipeError):
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), os.fspath(path)) from None


@contextmanager
def _draft_for(path: FilePath, mode: int) -> Iterator[int]:
    if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device must not be replaced
        with open(path, "wb") as file:
            yield file.fileno()
        return
    require_replaceable(path)
    target = os.path.realpath(path)
    is_replacing = os.path.exists(target)
    if is_replacing:
        if not os.access(target, os.W_OK):  # renaming over it would ignore that
            raise PermissionError(errno.EACCES, "it is read-only")
        mode = stat.S_IMODE(os.stat(target).st_mode)
    folder, name = os.path.split(target)
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".{name[:100]}.{os.urandom(4).hex()}.tmp")
    nameless = _open_nameless(folder, mode)
    flags = os.O_RDWR | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with open(os.open(draft, flags, mode) if nameless is None else nameless, "wb") as file:
            yield file.fileno()
            os.fsync(file.fileno())
            if nameless is not None:
                # Naming a folder's descriptor, though it goes unused, makes Python follow the link.
                os.link(f"/proc/self/fd/{nameless}", draft, src_dir_fd=nameless)
        if is_replacing:
            os.chmod(draft, mode)  # the umask may have taken some of it away
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _open_nameless(folder: str, mode: int) -> int | None:
    """A file that has no name until it is whole, so that even kill -9 leaves nothing. Only Linux has them."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(folder, os.O_TMPFILE | os.O_RDWR, mode)
    return None


@contextmanager
def locked_folder(folder: FilePath) -> Iterator[None]:
    """Makes the folder, and keeps other runs out of it. The lock ends with the process, however that ends."""
    with naming_failures(folder):
        os.makedirs(folder, exist_ok=True)
    from filelock import FileLock, Timeout

    # The lock is not in the folder, which is handed to others as it stands.
    name = hashlib.sha256(os.fsencode(os.path.realpath(folder))).hexdigest()[:32]
    try:
        with naming_failures(folder):
            lock = FileLock(os.path.join(tempfile.gettempdir(), f"starcert-{name}.lock"), timeout=0).acquire()
    except WriteError as error:
        cause = "another run of starcert is writing there" if isinstance(error.__context__, Timeout) else error.strerror
        raise WriteError(errno.EBUSY, cause, os.fspath(folder)) from None
    with lock:
        yield


def write_file(path: FilePath, content: str | bytes, mode: int = 0o666) -> None:
    """Writes all of the content, or leaves the file as it was."""
    with replacing(path, isinstance(content, bytes), mode) as file:
        file.write(content)


def holds(path: FilePath, content: bytes) -> bool:
    """Whether the file is there, with just these bytes."""
    return os.path.isfile(path) and start_of(path, len(content) + 1) == content


def path_of(value: FilePath) -> str:
    """The path as a string. Anything that is no path is refused."""
    if not isinstance(value, str | os.PathLike):
        raise InvalidArgument(f"the path of a file belongs here, not a {type(value).__name__}", "path")
    return os.fspath(value)
