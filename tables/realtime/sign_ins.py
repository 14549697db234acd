"""Ends the sockets of anyone who is no longer signed in.

Each process asks the database itself, so a sign-out, a new password or a deactivated account is
noticed whoever made it, and whether or not Redis is up.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from contextvars import Context
from itertools import chain, islice
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.http import HttpRequest, parse_cookie
from django.utils import timezone

from birg_site.accounts.models import User
from tables.engine import queries

logger = logging.getLogger(__name__)

EVERY = 1.0  # seconds
_BATCH = 300  # sign-ins in one query, well within what SQLite takes
# By hand, since the ORM takes ten times as long. It seldom has a row to give, and while it runs
# other threads can.
_LAPSED = """
    WITH watched (cookie, account, hash) AS (VALUES {})
    SELECT cookie, account, hash FROM watched
    WHERE NOT EXISTS (SELECT 1 FROM django_session WHERE session_key = cookie AND expire_date > %s)
    OR NOT EXISTS (
        SELECT 1 FROM birg_site_user WHERE id = account AND password = hash AND is_active
    )
"""

End = Callable[[], Awaitable[None]]


class SignIn(NamedTuple):
    """What a socket was let in on."""

    session: str
    user: int
    password: str  # its hash


_watched: dict[End, SignIn] = {}
_task: asyncio.Task[None] | None = None


def of(cookies: str) -> SignIn | None:
    """Whom a Cookie header signs in. Channels' middleware would keep 8 kB for each socket."""
    request, key = HttpRequest(), parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME, "")
    request.session = SessionStore(key)
    user = auth.get_user(request)
    return SignIn(key, user.pk, user.password) if isinstance(user, User) else None


def watch(sign_in: SignIn, end: End) -> None:
    global _task
    _watched[end] = sign_in
    if _task is None or _task.done():
        _task = asyncio.create_task(_keep_watch(), context=Context())


def unwatch(end: End) -> None:
    _watched.pop(end, None)


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    found: set[SignIn] = set()
    rest = iter(sign_ins)
    while batch := list(islice(rest, _BATCH)):
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        query = _LAPSED.format(", ".join(["(%s, %s, %s)"] * len(batch)))
        found.update(SignIn(*row) for row in queries.run(query, [*chain(*batch), now]))
    return found


async def _keep_watch() -> None:
    while _watched:
        await asyncio.sleep(EVERY)
        try:
            over = await database_sync_to_async(lapsed)(set(_watched.values()))
            for end in [end for end, sign_in in _watched.items() if sign_in in over]:
                unwatch(end)
                await end()
        except Exception as error:
            # With no database, nothing can be read or posted either.
            logger.warning("Could not check who is signed in: %s", error)
