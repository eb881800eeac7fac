"""Under which address another phone reaches this server, and which paths hold a key."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

KEY_IN_PATH = re.compile(r"/(?P<kind>[tge])/(?P<key>[-_0-9A-Za-z]+)")
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest for the Wi-Fi at the table first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not (is_own(ip.ip) or ip_address(ip.ip).is_link_local)
    ]
    return [address for *_, address in sorted(found)]


def is_own(host: str) -> bool:
    """Whether this name would lead another phone to itself."""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


def shared_url(request: HttpRequest, path: str) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    url = urlsplit(request.build_absolute_uri(path))
    if is_own(url.hostname or "") and not settings.LOOPBACK_ONLY:
        for address in lan_addresses():
            return f"http://{address}:{request.META['SERVER_PORT']}{path}"
    return url.geturl()


def holds_a_key(path: str) -> bool:
    return bool(KEY_IN_PATH.match(path))
