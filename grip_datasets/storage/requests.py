"""Retries what the Hub may refuse for a moment, and explains what it refuses for good."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from huggingface_hub import constants, errors
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]

from ..errors import GripError, InputError

T = TypeVar("T")
WAITS = (1, 2, 4, 8, 16, 30)
_LONGEST_WAIT = 300
# 409 and 412 mean that someone else got there first, so looking again is the cure for them too.
_PASSING = {408, 409, 412, 429, *range(500, 600)}
log = logging.getLogger(__name__)


def persist(attempt: Callable[[], T]) -> T:
    """Call `attempt` until the Hub lets it through. It must read the Hub's state afresh each time."""
    waits = iter(WAITS)
    while True:
        try:
            return attempt()
        except Exception as error:
            cause = _http_cause(error)
            if cause is None:
                raise
            response = getattr(cause, "response", None)
            status = response.status_code if response is not None else None
            if status and status not in _PASSING:
                raise _explain(status, cause) from None
            problem = f"answered {status}" if status else f"could not be reached ({type(cause).__name__})"
            wait = next(waits, None)
            if wait is None or isinstance(cause, errors.OfflineModeIsEnabled):
                raise GripError(
                    f"the Hub at {constants.ENDPOINT} {problem}; run the same command again later"
                ) from None
            asked = response.headers.get("Retry-After", "") if response is not None else ""
            pause = min(int(asked), _LONGEST_WAIT) if asked.isdecimal() else wait
            log.warning("The Hub %s; trying again in %g s.", problem, pause)
            time.sleep(pause)


def _http_cause(error: BaseException | None) -> BaseException | None:
    """The client wraps some failures of a request in errors of other kinds."""
    while error and not isinstance(error, GripError):
        if isinstance(error, httpx.HTTPError | errors.OfflineModeIsEnabled):
            return error
        error = error.__cause__
    return None


def _explain(status: int, error: BaseException) -> GripError:
    if status == 401:
        return InputError("the Hub refused your token; run `hf auth login` or set HF_TOKEN to a valid one")
    if status == 403:
        return InputError("your token lacks permission for this; to push, use one with write access to both repos")
    return GripError(f"the Hub answered {status}: {getattr(error, 'server_message', None) or 'no reason given'}")
