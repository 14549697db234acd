"""The addresses at which other devices reach this server."""

import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ipaddress import IPv4Address

from django.conf import settings

_SECONDS_BETWEEN_LOOKS = 2
# Adapters of containers and virtual machines, which a phone can seldom reach.
_VIRTUAL = re.compile("docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|lxc|lxd|podman", re.I)


def lan_urls(port: int) -> list[str]:
    """This computer's addresses on local networks, the likeliest first. No host is contacted."""
    import ifaddr  # only `--lan` needs it

    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, pair[1].packed[0] != 192))
    usable = (ip for _, ip in found if not (ip.is_loopback or ip.is_link_local))
    return [f"http://{ip}:{port}" for ip in dict.fromkeys(usable)]


def refresh(port: int) -> bool:
    """Bring the LAN addresses in the settings up to date. Returns whether they changed."""
    present = lan_urls(port)
    if present == settings.LAN_URLS:
        return False
    known = {*settings.FORMER_LAN_URLS, *settings.LAN_URLS}
    settings.LAN_URLS = present
    settings.FORMER_LAN_URLS = sorted(known - set(present))
    return True


def watch(port: int, changed: Callable[[], None]) -> None:
    """Keep refreshing, in a thread: on Windows a look is too slow for the event loop."""

    def repeat() -> None:
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            with suppress(OSError):  # as while an adapter is going away
                if refresh(port):
                    changed()

    threading.Thread(target=repeat, name="addresses", daemon=True).start()
