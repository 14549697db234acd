"""The addresses at which other devices reach this server."""

import re
from ipaddress import IPv4Address

import ifaddr

from rules.refusal import Refusal

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")
_DEFAULT_PORTS = {"http": 80, "https": 443}
# Adapters of containers and virtual machines, which a phone can seldom reach.
_VIRTUAL = re.compile("docker|br-|bridge|veth|virbr|vmnet|vbox|virtual|lxc|lxd|podman", re.I)


def lan_urls(port: int) -> list[str]:
    """Read from the network interfaces, without contacting any host. The likeliest is first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private, pair[1].packed[0] != 192))
    usable = (ip for _, ip in found if not (ip.is_loopback or ip.is_link_local))
    return [f"http://{ip}:{port}" for ip in dict.fromkeys(usable)]


def public_origin(url: str) -> str:
    """The URL as a browser writes it in an Origin header."""
    match = _ORIGIN.fullmatch(url.strip().lower())
    if not match or int(match[3] or 0) > 65535:
        raise Refusal(
            f"A public URL is a scheme and a host with no path, such as https://table.example.org, "
            f"not “{url}”."
        )
    scheme, host, port = match.groups()
    if port and int(port) != _DEFAULT_PORTS[scheme]:
        host += f":{int(port)}"
    return f"{scheme}://{host}"
