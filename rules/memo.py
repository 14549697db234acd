"""Caches that have an owner. Each open table has its own, so tables never evict each other."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# The size for what each seat asks for in turn. With fewer than a full table's, none would be kept.
EACH_SEAT = 48


class Memo:
    """The recent results of the `memoized` functions that were called while it was in use."""

    def __init__(self) -> None:
        self._caches: dict[Callable[..., Any], Callable[..., Any]] = {}

    def cached(self, function: Callable[..., T], size: int) -> Callable[..., T]:
        if function not in self._caches:
            self._caches[function] = lru_cache(size)(function)
        return self._caches[function]

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_AWAY_FROM_TABLES = Memo()
_current = ContextVar("memo", default=_AWAY_FROM_TABLES)


_first_seen: Callable[[Any], Any] = lru_cache(2048, typed=True)(lambda value: value)


def shared(value: T) -> T:
    """An equal value that was lately seen, at any table, or else this one. It must never change.

    For the small parts of sheets and views that many have in common, to be kept once.
    """
    first: T = _first_seen(value)
    return first


def memoized(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's last `size` results in the memo that is in use."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def remembering(*args: P.args, **kwargs: P.kwargs) -> T:
            return _current.get().cached(function, size)(*args, **kwargs)

        return remembering

    return decorate
