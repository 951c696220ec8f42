"""Retries what the Hub may refuse for a moment, and explains what it refuses for good."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from huggingface_hub import constants, errors
from huggingface_hub.utils import httpx, parse_ratelimit_headers  # type: ignore[attr-defined]

from ..errors import GripError, InputError

T = TypeVar("T")
WAITS = (1, 2, 4, 8, 16, 30)
_LONGEST_WAIT = 900  # the Hub's limits run over windows of five minutes
# 409 and 412 mean that someone else got there first, so looking again is the cure for them too.
_PASSING = {408, 409, 412, 429, *range(500, 600)}
log = logging.getLogger(__name__)


class TransferError(Exception):
    """A refusal or a lost connection that did not come through httpx."""

    def __init__(self, status: int | None, message: str = "") -> None:
        super().__init__(message)
        self.status = status


@contextmanager
def transferring() -> Iterator[None]:
    """Round a call that may use xet, whose errors are Python's built-in ones with the status in their text."""
    try:
        yield
    except (RuntimeError, OSError) as error:
        if _http_cause(error) or (isinstance(error, OSError) and error.errno):  # an errno is this machine's
            raise
        status = re.search(r"\b([45]\d\d) [A-Z]", str(error))
        denied = 401 if isinstance(error, PermissionError) else None
        raise TransferError(int(status[1]) if status else denied, str(error)) from error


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
            status = getattr(cause, "status", None) if response is None else response.status_code
            if status and status not in _PASSING:
                raise _explain(status, cause) from None
            problem = f"answered {status}" if status else f"could not be reached ({_named(cause)})"
            wait = next(waits, None)
            if wait is None or isinstance(cause, errors.OfflineModeIsEnabled):
                raise GripError(
                    f"the Hub at {constants.ENDPOINT} {problem}; run the same command again later"
                ) from None
            pause = min(_wait_asked(status, {} if response is None else response.headers) or wait, _LONGEST_WAIT)
            log.warning("The Hub %s; trying again in %g s.", problem, pause)
            time.sleep(pause)


def is_absent(error: errors.RepositoryNotFoundError) -> bool:
    """The client counts a gated repo among the missing ones."""
    return not isinstance(error, errors.GatedRepoError)


def _named(cause: BaseException) -> str:
    return f"xet: {str(cause)[:200]}" if isinstance(cause, TransferError) else type(cause).__name__


def _wait_asked(status: int | None, headers: Mapping[str, str]) -> int:
    limit = parse_ratelimit_headers(headers) if status == 429 else None
    asked = headers.get("Retry-After", "")
    return max(limit.reset_in_seconds + 1 if limit else 0, int(asked) if asked.isdecimal() else 0)


def _http_cause(error: BaseException | None) -> BaseException | None:
    """The client wraps some failures of a request in errors of other kinds."""
    while error and not isinstance(error, GripError):
        if isinstance(error, httpx.HTTPError | errors.OfflineModeIsEnabled | TransferError):
            return error
        error = error.__cause__
    return None


def _explain(status: int, error: BaseException) -> GripError:
    said = str(error) if isinstance(error, TransferError) else getattr(error, "server_message", None) or ""
    if isinstance(error, errors.GatedRepoError):
        return InputError(f"the repo is gated: log in, and ask for access on its page on the Hub ({said})")
    if status == 401:
        return InputError("the Hub refused your token; run `hf auth login` or set HF_TOKEN to a valid one")
    if status == 403 and re.search(r"quota|storage (?:limit|space)", said, re.IGNORECASE):
        return GripError(f"the account is over its storage quota; free some or raise it, and push again ({said})")
    if status == 403:
        return InputError("your token lacks permission for this; to push, use one with write access to both repos")
    return GripError(f"the Hub answered {status}: {said or 'no reason given'}")
