"""Errors that the command line shows as one line."""


class GripError(Exception):
    """A check or a transfer failed."""

    exit_status = 1


class InputError(GripError, ValueError):
    """The arguments or the files given cannot be used."""

    exit_status = 2


class UnreadableError(GripError):
    """A reader could not make sense of a picture."""


class Rejected(Exception):
    """A guard refused a draw. The message is the guard's name."""


def require(condition: object, guard: str) -> None:
    if not condition:
        raise Rejected(guard)
