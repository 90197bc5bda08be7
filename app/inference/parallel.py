"""A lone job may use every core. Under load each job keeps to one, which wastes least."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextvars import Context, ContextVar
from typing import Any

import cv2
import faiss

# Lends threads while no other job wants the cores. The worker pool sets it in its own threads.
spare_cores: ContextVar[Callable[[], Executor | None]] = ContextVar("spare", default=lambda: None)


def one_thread_each() -> None:
    """Limit OpenCV and Faiss to one thread.

    Jobs already fill the cores, so the libraries' own threads would only contend.
    """
    cv2.setNumThreads(1)
    faiss.omp_set_num_threads(1)  # It affects only the calling thread.


def workers(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, "worker", one_thread_each)


def cores_are_free() -> bool:
    return spare_cores.get()() is not None


def parallel_map[T, R](job: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`map`, side by side if the cores are free."""
    helpers = spare_cores.get()() if len(items) > 1 else None
    if not helpers:
        return list(map(job, items))
    others = [helpers.submit(job, item) for item in items[1:]]
    try:
        first = Context().run(job, items[0])  # In an empty context, it too keeps to one core.
        return [first, *(other.result() for other in others)]
    finally:
        for other in others:
            other.cancel()


def meanwhile[T](job: Callable[[], T]) -> Callable[[], T]:
    """Start `job` now if the cores are free. Call the result to wait for it, or else to run it."""
    helpers = spare_cores.get()()
    return helpers.submit(job).result if helpers else job


def run_both[T, R](first: Callable[[], T], second: Callable[[], R]) -> tuple[T, R]:
    """Both results, side by side if the cores are free."""
    jobs: list[Callable[[], Any]] = [first, second]
    one, other = parallel_map(lambda job: job(), jobs)
    return one, other
