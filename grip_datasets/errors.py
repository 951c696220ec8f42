"""Errors that the command line shows as one line."""


class GripError(Exception):
    """A check or a transfer failed."""

    exit_status = 1


class InputError(GripError, ValueError):
    """The arguments or the files given cannot be used."""

    exit_status = 2


class UnreadableError(GripError):
    """A reader could not make sense of a picture."""
