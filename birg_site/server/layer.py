import time

from channels.layers import InMemoryChannelLayer


class ChannelLayer(InMemoryChannelLayer):  # type: ignore[misc]
    """Sweeps for expired messages once a second at most, not on every send and receive."""

    _next_sweep = 0.0

    def _clean_expired(self) -> None:
        if (now := time.monotonic()) >= self._next_sweep:
            self._next_sweep = now + 1
            super()._clean_expired()
