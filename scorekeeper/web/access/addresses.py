"""How other devices can reach this computer."""

import errno
import re
import socket
import subprocess
import sys
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request, url_for

from ...store.saved import SavedGame

EVERYWHERE = ("0.0.0.0", "::", "")
# Linux and macOS give an adapter a short name, known by its start. Windows describes it in words.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]br|vmnet|vnic|vbox|u?tun|tap|ppp|ipsec|wg|zt|feth)"
    r"|virtual|hyper-v|wsl|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|nordlynx|bluetooth",
    re.IGNORECASE | re.MULTILINE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|802\.11", re.IGNORECASE | re.MULTILINE)


def reachable_at(host: str) -> list[str]:
    """Return this computer's addresses, the likeliest to be on the home network first."""
    if host not in EVERYWHERE:
        return [f"[{host}]" if ":" in host else host]
    found = sorted(
        (*_doubts(f"{adapter.nice_name}\n{each.nice_name}"), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_in_use(each.ip)
    )
    return [address for *_, address in found] or ["127.0.0.1"]


def _is_in_use(address: str) -> bool:
    if ip_address(address).is_loopback or ip_address(address).is_link_local:
        return False
    if sys.platform == "win32":
        # Windows goes on listing the address of a disconnected adapter, but lets no socket have it.
        with socket.socket() as trial:
            try:
                trial.bind((address, 0))
            except OSError as error:
                return error.errno != errno.EADDRNOTAVAIL
    return True


def _doubts(names: str) -> tuple[bool, bool]:
    """Return a key that sorts the Wi-Fi first and virtual adapters last, so that a VPN never leads."""
    return bool(_VIRTUAL.search(names)), not _WIRELESS.search(names)


def local_name() -> str:
    name = (sys.platform == "darwin" and _bonjour_name()) or socket.gethostname().partition(".")[0]
    return f"{name.lower()}.local"


@cache
def _bonjour_name() -> str:
    """Return the name that a Mac answers to. Its host name may be whatever the router handed out."""
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.check_output(["scutil", "--get", "LocalHostName"], text=True, timeout=2).strip()
    return ""


def spaced(code: str) -> str:
    return f"{code[:4]} {code[4:]}"


def origin() -> str:
    """Return the address that this device used, with a number in place of "localhost"."""
    if urlsplit(request.host_url).hostname in ("localhost", "127.0.0.1", "::1"):
        return _at(reachable_at(current_app.config["LISTENS_ON"])[0])
    return request.host_url.rstrip("/")


def other_origins() -> list[str]:
    """Return the computer's other numbers and then its name, unless it is behind an https proxy."""
    if request.is_secure:
        return []
    names = [*reachable_at(current_app.config["LISTENS_ON"]), local_name()]
    return [_at(name) for name in names]


def _at(host: str) -> str:
    return f"http://{host}:{request.environ['SERVER_PORT']}"


def guest_address(saved: SavedGame) -> str | None:
    """Return the link for guests' phones, while the game is being played."""
    if saved.guest_link and saved.game.current and not saved.binned:
        return origin() + url_for("guests.show", link=saved.guest_link)
    return None
