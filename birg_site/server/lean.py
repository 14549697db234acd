"""Keeps TLS out of the server. That is a proxy's job here, and its libraries take 6 MB."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def without_tls() -> Iterator[None]:
    """Twisted loads pyOpenSSL if it can, and does without if not. Later imports still find it."""
    if "OpenSSL" in sys.modules:
        yield
        return
    sys.modules["OpenSSL"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        del sys.modules["OpenSSL"]
