"""The one thread that runs the engine, whose caches are not safe for two. Messages are read meanwhile."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from queue import SimpleQueue
from typing import Any, TypeVar

_T = TypeVar("_T")
# Some systems give a thread far less than the deepest rules need.
_STACK_BYTES = 64 * 2**20


class Worker:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._one_long_job = asyncio.Lock()
        usual = threading.stack_size(_STACK_BYTES)
        threading.Thread(target=self._work, name="engine", daemon=True).start()
        threading.stack_size(usual)

    async def do(self, job: Callable[[], _T]) -> _T:
        """In its turn. If it is cancelled before that, it is never begun."""
        future = Future[_T]()
        self._jobs.put((job, future))
        return await asyncio.wrap_future(future)

    async def do_long(self, job: Callable[[Callable[..., None]], _T]) -> _T:
        """The job must often call what it is given. That does the jobs that wait, and raises once it is cancelled."""
        is_unwanted = threading.Event()

        def give_way(*_: object) -> None:
            while not (self._jobs.empty() or is_unwanted.is_set()):
                self._do_next()
            if is_unwanted.is_set():
                raise CancelledError

        async with self._one_long_job:
            try:
                return await self.do(lambda: job(give_way))
            finally:
                is_unwanted.set()

    def _work(self) -> None:
        while True:
            self._do_next()

    def _do_next(self) -> None:
        job, future = self._jobs.get()
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
