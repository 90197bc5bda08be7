"""The one pool of threads that does the heavy work, with a bound on how much may wait for it."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from app.core.allocator import release_free_memory
from app.core.errors import Unavailable
from app.core.metrics import STAGE_SECONDS
from app.inference.parallel import one_thread_each, spare_cores

IDLE = 1  # seconds after the last job at which its memory goes back to the system


class WorkerPool:
    def __init__(self, workers: int, queue_size: int) -> None:
        self._executor = ThreadPoolExecutor(workers, "worker", self._prepare_thread)
        self._helpers = ThreadPoolExecutor(workers, "helper", one_thread_each)
        self._places = workers + queue_size
        self._jobs: set[Future[Any]] = set()
        self._tidying: asyncio.TimerHandle | None = None

    def check_room(self) -> None:
        if len(self._jobs) >= self._places:
            raise Unavailable("busy", "Too many requests are waiting. Try again in a moment.")

    async def run[**P, T](self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        self.check_room()
        queued = time.perf_counter()

        def work() -> T:
            STAGE_SECONDS.labels("queue").observe(time.perf_counter() - queued)
            return job(*args, **kwargs)

        future = self._executor.submit(work)
        self._jobs.add(future)
        future.add_done_callback(self._jobs.discard)
        try:
            return await asyncio.wrap_future(future)
        finally:
            if self._tidying:
                self._tidying.cancel()
            self._tidying = asyncio.get_running_loop().call_later(IDLE, release_free_memory)

    def close(self) -> None:
        self._executor.shutdown()
        self._helpers.shutdown()

    def _prepare_thread(self) -> None:
        one_thread_each()
        spare_cores.set(lambda: self._helpers if len(self._jobs) <= 1 else None)
