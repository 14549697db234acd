"""Keeps the server's memory small.

TLS is a proxy's job, and nothing uses WAMP. `tests/bench/lean.py` measures what they would take.
"""

import ctypes
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

# Twisted and Autobahn load these if they can, and do without if not.
_OPTIONAL = ("OpenSSL", "cbor2", "click")
# Autobahn insists on these and their classes, which daphne's websockets never use.
_UNUSED = {
    "autobahn.twisted.wamp": ["ApplicationSession"],  # it brings all of `cryptography`
    "autobahn.wamp.interfaces": ["ISession"],
    "autobahn.wamp.websocket": [
        f"WampWebSocket{side}{part}"
        for side in ("Server", "Client")
        for part in ("Protocol", "Factory")
    ],
    "hyperlink": [],
}
_M_ARENA_MAX = -8


def one_heap() -> None:
    """Call before any thread starts. glibc would give each a heap, and what one frees there no
    other could use: 6 MB with 50 tables."""
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _stand_in(name: str) -> ModuleType:
    module = ModuleType(name)
    vars(module).update({each: type(each, (), {}) for each in _UNUSED[name]})
    return module


@contextmanager
def without_tls() -> Iterator[None]:
    """Hide those libraries while daphne is imported."""
    if "OpenSSL" in sys.modules:
        yield
        return
    wanted = dict.fromkeys(_OPTIONAL) | {name: _stand_in(name) for name in _UNUSED}
    hidden = {name: module for name, module in wanted.items() if name not in sys.modules}
    sys.modules.update(hidden)  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]
