"""Runs tasks in this process, on all of this machine's cores, or on a Ray cluster."""

import gc
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import cv2
import loky
from threadpoolctl import threadpool_limits

from .errors import GripError, InputError

T = TypeVar("T")
# Enough queued work to keep every worker busy while the main process packs and checks a finished domain.
_QUEUED_PER_WORKER = 16
# Builds hold many rows, none of them in a cycle, and each collection of garbage would walk them.
_COLLECTING = 50_000, 10, 100


@dataclass(frozen=True)
class Executor:
    submit: Callable[[Callable[[], Any]], "Future[Any]"]
    window: int

    def run(self, tasks: Iterable[Callable[[], T]]) -> Iterator[T]:
        """Results in the order of the tasks, with a bounded number in flight."""
        waiting = iter(tasks)
        running: deque[Future[T]] = deque()
        while True:
            running.extend(map(self.submit, islice(waiting, self.window - len(running))))
            if not running:
                return
            yield running.popleft().result()


IN_PROCESS = Executor(lambda task: _run_now(task), 1)


@contextmanager
def open_executor(kind: str = "local", workers: int | None = None) -> Iterator[Executor]:
    if workers is not None and (not isinstance(workers, int) or workers < 1):
        raise InputError(f"workers must be a whole number of 1 or more, not {workers!r}")
    if kind not in ("local", "ray"):
        raise InputError(f"the executor must be local or ray, not {kind!r}")
    with threadpool_limits(1), _few_collections():
        if kind == "ray":
            yield from _ray(workers)
        elif (workers := workers or loky.cpu_count()) == 1:
            yield IN_PROCESS
        else:
            with open_pool(workers) as pool:
                yield pool


@contextmanager
def open_pool(workers: int) -> Iterator[Executor]:
    """Processes that are killed at the end, whatever they are doing."""
    pool = loky.ProcessPoolExecutor(
        workers, initializer=_start_worker, initargs=(os.getpid(),), env={"OPENBLAS_NUM_THREADS": "1"}
    )
    try:
        yield Executor(lambda task: pool.submit(_on_one_thread, task), workers * _QUEUED_PER_WORKER)
    except BrokenExecutor:
        raise GripError("a worker process died, perhaps for lack of memory; run the command again") from None
    finally:
        pool.shutdown(kill_workers=True)


@contextmanager
def _few_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(*_COLLECTING)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _ray(workers: int | None) -> Iterator[Executor]:
    try:
        import ray
    except ImportError:
        raise InputError("--executor ray needs Ray: install grip-datasets with its [ray] extra") from None
    started_here = not ray.is_initialized()
    try:
        if started_here:
            ray.init(log_to_driver=False, logging_level="ERROR")
        remote = ray.remote(num_cpus=1, max_retries=5)(_on_one_thread)
        window = workers or _QUEUED_PER_WORKER * max(1, int(ray.cluster_resources().get("CPU", 1)))
        yield Executor(lambda task: remote.remote(task).future(), window)
    except (ray.exceptions.RayError, ConnectionError) as error:
        raise GripError(f"Ray failed: {str(error).strip().splitlines()[-1]}") from None
    finally:
        if started_here:
            ray.shutdown()


def _on_one_thread(task: Callable[[], T]) -> T:
    threads = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        return task()
    finally:
        cv2.setNumThreads(threads)


def _run_now(task: Callable[[], T]) -> "Future[T]":
    future: Future[T] = Future()
    future.set_result(_on_one_thread(task))
    return future


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*_COLLECTING)
    threading.Thread(target=partial(_exit_with, parent), daemon=True).start()


def _exit_with(parent: int) -> None:
    """A killed build must not leave its workers running."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
