"""Keeps every request slot busy, and saves each reply as it arrives."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue

from tqdm import tqdm

from ..errors import GripError
from ..executors import Executor
from ..records.rows import Row
from ..storage.runs import DESCRIPTION, PICTURE
from .models import Model, Question
from .questions import Questions

_LEAST_READY = 6  # questions made ahead, which is one for each slot where there are more slots
_SECONDS_ALONE = 1  # the first request's head start, in which a wrong set-up shows
_SECONDS_OF_GRACE = 10  # after Ctrl-C, for replies that are on their way
_FAILURES_AT_THE_START, _FAILURES_IN_A_ROW = 5, 20
log = logging.getLogger(__name__)


def ask_all(
    questions: Questions,
    model: Model,
    makers: Executor,
    concurrency: int,
    save: Callable[[Row, bytes], None],
    progress: bool,
) -> None:
    total, ahead = questions.due, concurrency + max(concurrency, _LEAST_READY)
    made = tokens = failures = 0
    most_failures = _FAILURES_AT_THE_START
    with tqdm(total=total, unit="request", disable=not progress) as bar, _open_slots(model, concurrency, save) as slots:
        for done in range(total):
            while made < min(total, done + ahead):
                slots.ready.put(makers.submit(questions.next_task()))
                made += 1
            record = slots.next_record()
            questions.record(record)
            tokens += (record["input_tokens"] or 0) + (record["output_tokens"] or 0)
            if record["reply"] is not None:
                failures, most_failures = 0, max(_FAILURES_IN_A_ROW, concurrency)
            elif (failures := failures + 1) >= min(most_failures, total):
                raise GripError(
                    f"{failures} requests in a row failed, so the run stopped; the same command goes on from here. "
                    f"The last error: {record['error']}"
                )
            if progress:
                bar.set_postfix_str(
                    ", ".join(filter(None, [questions.progress(), f"{tokens:,} tokens"])), refresh=False
                )
            bar.update()


class _Slots:
    """Threads that each send one request at a time. They are daemons, so that none can keep the program from ending."""

    def __init__(self, model: Model, save: Callable[[Row, bytes], None]) -> None:
        self.ready: SimpleQueue[Future[Question] | None] = SimpleQueue()
        self._finished: SimpleQueue[Row | BaseException] = SimpleQueue()
        self._model, self._save = model, save
        self._change, self._in_flight, self._is_sending, self._is_saving = threading.Condition(), 0, True, True
        self._first_sent, self._first_done = threading.Event(), threading.Event()

    def next_record(self) -> Row:
        while True:
            with suppress(Empty):  # a wait without end would not let Ctrl-C in on Windows
                finished = self._finished.get(timeout=1)
                if isinstance(finished, BaseException):
                    raise finished
                return finished

    def serve(self, is_first: bool) -> None:
        if not is_first:
            self._first_sent.wait()
            self._first_done.wait(_SECONDS_ALONE)
        try:
            while (making := self.ready.get()) and self._send(making.result()):
                self._first_done.set()
        except BaseException as error:
            self._is_sending = False
            self._finished.put(error)
        finally:
            self._first_sent.set()

    def _send(self, question: Question) -> bool:
        with self._change:
            if not self._is_sending:
                return False
            self._in_flight += 1
        try:
            self._first_sent.set()
            started, outcome = time.monotonic(), self._model.ask(question)
            shown = {"shown": PICTURE if question.description is None else DESCRIPTION}
            record = question.row | shown | {"description": question.description} | outcome._asdict()
            with self._change:
                if self._is_saving:
                    self._save(record | {"seconds": round(time.monotonic() - started, 2)}, question.picture)
            self._finished.put(record)
            return True
        finally:
            with self._change:
                self._in_flight -= 1
                self._change.notify_all()

    def close(self, threads: int, patience: float | None) -> None:
        """Send no more, and save the replies that are on their way."""
        with self._change:
            self._is_sending = False
            try:
                if self._in_flight and not self._change.wait_for(lambda: not self._in_flight, 0.5):
                    log.warning("Waiting for replies that are on their way. Ctrl-C leaves without them.")
                    self._change.wait_for(lambda: not self._in_flight, patience)
            finally:
                self._is_saving = False
                for _ in range(threads):
                    self.ready.put(None)


@contextmanager
def _open_slots(model: Model, count: int, save: Callable[[Row, bytes], None]) -> Iterator[_Slots]:
    slots, patience = _Slots(model, save), None
    for number in range(count):
        threading.Thread(target=slots.serve, args=(number == 0,), daemon=True).start()
    try:
        yield slots
    except KeyboardInterrupt:
        patience = _SECONDS_OF_GRACE
        raise
    finally:
        slots.close(count, patience)
