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

    def __init__(self, operation: str, items: Sequence[Any], options: Any) -> None:
        self.arguments = (operation, items, options)

    def __call__(self) -> list[Any]:
        return perform(*self.arguments)


class DaskRunner(Runner):
    """Sends each batch to the cluster as one task."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InvalidArgument("Dask is not installed; install starcert with its `dask` extra", "dask") from None
        connect: Any = Client  # Dask leaves it untyped
        try:
            self._client = connect(address, timeout=15, set_as_default=False)
            self._client.wait_for_workers(1, timeout=60)
        except (OSError, ValueError) as error:
            raise Unavailable(f"no Dask cluster with a worker answers at {address}: {error}") from None
        self.default_workers = 2 * sum(self._client.nthreads().values())
        self.run = self._submit

    def _submit(self, operation: str, items: Sequence[Any], options: Any) -> list[Any]:
        """Runs one batch and waits for it. There is no retry here: the scheduler runs a lost worker's tasks again."""
        try:
            return list(self._client.submit(_Job(operation, items, options), pure=False).result())
        except StarcertError:
            raise
        except Exception as error:
            raise ServiceError(f"the Dask cluster failed: {type(error).__name__}: {error}") from None

    @contextmanager
    def spread(self, workers: int) -> Iterator[Run]:
        """The cluster spreads the work itself."""
        yield self._submit

    def close(self) -> None:
        """Disconnects, and leaves the cluster running."""
        self._client.close()
