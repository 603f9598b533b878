"""A Dask cluster as an executor. Its faults become messages."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from pkgutil import resolve_name
from typing import Any, TypeVar

from advisor.base.errors import Fault, InputError

T = TypeVar("T")

SCHEDULER_PATIENCE = 10  # seconds
WORKER_PATIENCE = 60  # for a cluster's first one
BACKLOG = 256  # tasks in flight at the least, so that workers who join later find work
_VERSION = "advisor:__version__"


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int, Callable[[], int]]]:
    """Yields the executor, how many tasks to keep in flight, and a function that counts the workers."""
    if not (address := address.strip()):
        raise InputError(Fault("scheduler", "needs the address that `dask scheduler` printed"))
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError('--scheduler needs Dask: install the extra, as in pip install ".[cluster]"') from None
    for name in ("distributed", "distributed.client"):  # they log a traceback for each fault that we report
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        client = Client(address, timeout=SCHEDULER_PATIENCE, set_as_default=False)
    except Exception as error:  # a bad address fails in whichever of Dask's layers first reads that part of it
        raise InputError(Fault("scheduler", f"cannot connect to {address}: {error}")) from None

    def workers() -> int:
        return max(1, int(sum(client.nthreads().values())))

    try:
        try:
            client.wait_for_workers(1, timeout=WORKER_PATIENCE)
        except TimeoutError:
            raise InputError(Fault("scheduler", f"{address} has no workers; start some with `dask worker`")) from None
        yield _Checking(client.get_executor(pure=False)), max(BACKLOG, 2 * workers()), workers
    except KilledWorker:
        raise InputError(Fault("scheduler", "every worker that took one of the tasks died")) from None
    except ImportError as error:
        raise InputError(Fault("scheduler", f"{error}; install this version on every worker")) from None
    except InputError:
        raise
    except (CancelledError, Exception) as error:
        if client.status == "running" and not isinstance(error, CancelledError):
            raise
        raise InputError(Fault("scheduler", f"the connection to {address} was lost")) from None
    finally:
        with suppress(Exception):  # a client that has lost its scheduler can fail again, which would hide the cause
            client.close()


class _Checking(Executor):
    """Has each worker check its version before each task, so that one who joins late is checked too.

    The task travels as bytes, with a function that needs only Python itself. Neither the scheduler nor a worker
    without our package then fails while unpacking it, which Dask would answer by waiting for ever.
    """

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, function: Callable[..., T], /, *arguments: Any, **keywords: Any) -> Future[T]:
        def checked(wanted: str, task: bytes) -> Any:  # nested, so that it is pickled whole and not by its name
            try:
                version = resolve_name(_VERSION)
            except (ImportError, AttributeError):
                raise ImportError("a worker does not have advisor") from None
            if version != wanted:
                raise ImportError(f"a worker has advisor {version}, and this is {wanted}")
            run, given, named = pickle.loads(task)
            return run(*given, **named)

        return self._executor.submit(checked, resolve_name(_VERSION), pickle.dumps((function, arguments, keywords)))
