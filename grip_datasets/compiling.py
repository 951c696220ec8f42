"""Compiles the few loops that visit every pixel of every picture."""

from collections.abc import Callable
from functools import cache, wraps
from typing import ParamSpec, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


def compiled(loop: Callable[P, T]) -> Callable[P, T]:
    """Numba takes a second to load, so it waits for the first call. It checks no index against its bounds."""

    @cache
    def machine_code() -> Callable[P, T]:
        import numba

        try:
            return cast(Callable[P, T], numba.njit(cache=True, nogil=True)(loop))
        except RuntimeError:  # no folder for its cache is writable
            return cast(Callable[P, T], numba.njit(nogil=True)(loop))

    @wraps(loop)
    def call(*arguments: P.args, **options: P.kwargs) -> T:
        return machine_code()(*arguments, **options)

    return call
