"""One browser, and what it has been sent."""

import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from django.contrib.staticfiles.storage import staticfiles_storage
from pydantic_core import PydanticSerializationError, to_json

from birg_site.lib.addresses import Address
from tables.board.frames import BoardSubscription
from tables.book.live import BookSubscription
from tables.engine import queries
from tables.rendering import screen
from tables.rendering.panels import Fragments

Frame = dict[str, Any]
GONE: Frame = {"gone": True}
RECAST: Frame = {"recast": True}  # load the page again: it is for another role or release
HANG_UP: Frame = {"hang_up": True}  # the page reconnects, and sends again what had no answer
_VERSION = version("birg-table")
READ_ONLY = "The shared screen only shows the table. Join by the invite link to play."


def encoded(frame: Frame) -> bytes:
    """Pydantic is several times as quick, but won't take half of a character, which the answer to
    a command may quote."""
    try:
        return to_json(frame)
    except PydanticSerializationError:
        return json.dumps(frame).encode()


def release() -> str:
    """Names this version and its scripts and stylesheets. Every process agrees on it."""
    return f"{_VERSION}-{getattr(staticfiles_storage, 'manifest_hash', '')}"


@dataclass(eq=False)
class Client:
    """A page that is open, on a socket or for one poll."""

    user: int
    address: Address
    seq: int | None = None  # None until the browser has said where it is
    source: object = None  # what its last frame was made from
    basis: object = None  # and its panels
    steady_source: object = None  # and those of them that a roll leaves alone
    focus: str | None = None
    selected: str = ""  # the piece whose card is open
    digests: dict[str, Any] = field(default_factory=dict)
    views: dict[str, Hashable] = field(default_factory=dict)
    fragments: dict[str, Fragments] = field(default_factory=dict)  # of panels that have changed
    rows: dict[str, Sequence[int]] | None = None  # of its long panels, if it takes them in rows
    # What these tabs show is sent only while they are open.
    board: BoardSubscription = field(default_factory=BoardSubscription)
    book: BookSubscription = field(default_factory=BookSubscription)
    stash: bool = False
    as_gm: bool | None = None  # the role that its page was made for, if it has said
    screen: str = ""  # the token of its link, if it is a shared screen and no seat
    origin: str = ""  # how its socket reached the server
    traces_from: float = 0  # by the monotonic clock
    outdated: bool = False  # its page came from another release

    @classmethod
    def for_screen(cls, token: str) -> "Client":
        return cls(screen.NOBODY, Address("", False), screen=token)

    def forget_since(self, seq: int | None) -> None:
        """Call if a frame was built for it and not sent. The next has all but the older log."""
        self.seq, self.source, self.basis, self.steady_source = seq, None, None, None
        self.digests, self.views = {}, {}
        self.rows = None if self.rows is None else {}
        self.board.digests, self.board.sent = {}, {}
        self.book.revision = self.book.sent = None

    def greet(self, table_id: str, hello: Mapping[str, Any]) -> None:
        """Take the browser's word for what it has: it is only ever sent what its seat may see."""
        self.basis, self.steady_source, focus = None, None, hello.get("focus")
        self.focus = focus if isinstance(focus, str) else None
        self.selected = str(hello.get("selected") or "")
        self.board.look(hello.get("map"))
        self.book.look(hello.get("book"))
        self.stash = bool(hello.get("stash"))
        if hello.get("type") == "look":  # only what is open has changed
            return
        # Other programs need name no release. A page lists its panels and, at a seat, its role.
        is_page = "panels" in hello and ("gm" in hello or bool(self.screen))
        self.outdated = is_page and hello.get("release") != release()
        self.as_gm = bool(hello["gm"]) if "gm" in hello else None
        after, digests = hello.get("after"), hello.get("panels")
        known = queries.seq_of(table_id, after) if isinstance(after, str) and after else 0
        self.seq = -1 if known is None else known
        self.digests = digests if isinstance(digests, dict) else {}
        self.views, self.board.sent = {}, {}
        self.rows = {} if hello.get("rows") else None
