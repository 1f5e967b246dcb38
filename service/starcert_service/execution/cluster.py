"""Runs operations on a Dask cluster whose workers have the same starcert installed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from starcert_puzzles.errors import InvalidArgument, StarcertError

from ..api.errors import ServiceError, Unavailable
from .operations import perform
from .runners import Run, Runner


class _Job:
    """Keeps Dask from looking inside the arguments, which is slow and would rebuild them."""

    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __call__(self) -> list[Any]:
        return perform(*self.arguments)


class DaskRunner(Runner):
    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InvalidArgument("Dask is not installed; install starcert with its `dask` extra", "dask") from None
        connect: Any = Client
        try:
            self._client = connect(address, timeout=15, set_as_default=False)
            self._client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            raise Unavailable(f"no Dask cluster with a worker answers at {address}: {error}") from None
        self.default_workers = 2 * sum(self._client.nthreads().values())
        self.run = self._submit

    def _submit(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """The scheduler runs a lost worker's tasks again."""
        try:
            return list(self._client.submit(_Job(operation, items, options), pure=False).result())
        except StarcertError:
            raise
        except Exception as error:
            raise ServiceError(f"the Dask cluster failed: {type(error).__name__}: {error}") from None

    @contextmanager
    def spread(self, workers: int) -> Iterator[Run]:
        yield self._submit

    def close(self) -> None:
        self._client.close()
