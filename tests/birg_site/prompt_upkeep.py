"""Settings in which a server doesn't wait ten minutes for its first upkeep."""

from tests.support.server_settings import *  # noqa: F403

UPKEEP_SECONDS = (0, 3600)
