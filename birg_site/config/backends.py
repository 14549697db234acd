"""The database, channel layer and file storage that the environment names."""

import json
from importlib.util import find_spec
from operator import methodcaller
from pathlib import Path
from typing import Any

import environ

from rules.refusal import Refusal

env = environ.Env()


def number(variable: str, default: int) -> int:
    text: str = env.str(variable, "") or str(default)
    if not text.isdecimal():
        raise Refusal(f"{variable} must be a whole number, not “{text}”.")
    return int(text)


def _url(variable: str, schemes: tuple[str, ...], module: str, extra: str) -> str:
    url: str = env.str(variable, "")
    # The value stays out of these messages, since it may hold a password.
    if url and url.partition("://")[0] not in schemes:
        raise Refusal(f"{variable} must begin with {schemes[0]}://, or be unset.")
    if url and not find_spec(module):
        raise Refusal(f"{variable} is set, so install BIRG Table with its “{extra}” extra.")
    return url


def database(folder: Path) -> dict[str, Any]:
    if url := _url("DATABASE_URL", ("postgresql", "postgres"), "psycopg_pool", "postgres"):
        try:
            found: dict[str, Any] = env.db_url_config(url)
        except ValueError:
            raise Refusal("DATABASE_URL is not a URL. Percent-encode its password.") from None
        pool = {"min_size": 1, "max_size": max(2, number("BIRG_DATABASE_POOL", 10)), "timeout": 10}
        # Left to itself, the pool would wait ever longer between its tries to reconnect.
        retry = {"reconnect_timeout": 0.5, "reconnect_failed": methodcaller("check")}
        options = {"pool": pool | retry, **found.get("OPTIONS", {})}
        return found | {"ENGINE": "birg_site.config.postgresql", "OPTIONS": options}
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "birg.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite ignores select_for_update, so a transaction takes the write lock at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                # Without fullfsync, macOS leaves a commit in the drive's cache. Others ignore it.
                "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                # In kB. Each thread has a cache, of pages that the system keeps for all of them.
                "PRAGMA cache_size=-300"
            ),
        },
    }


def channel_layer() -> dict[str, Any]:
    if url := _url("REDIS_URL", ("redis", "rediss", "unix"), "channels_redis", "redis"):
        # The package's other layer closes idle sockets, and does not outlive a Redis restart.
        return {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": url, "socket_connect_timeout": 2}], "prefix": "birg"},
        }
    return {"BACKEND": "channels.layers.InMemoryChannelLayer"}


def storage() -> dict[str, Any]:
    try:
        options = json.loads(env.str("BIRG_STORAGE_OPTIONS", "") or "{}")
    except ValueError:
        options = None
    if not isinstance(options, dict):
        raise Refusal("BIRG_STORAGE_OPTIONS must be a JSON object.")
    backend = env.str("BIRG_STORAGE", "") or "django.core.files.storage.FileSystemStorage"
    return {"BACKEND": backend, "OPTIONS": options}
