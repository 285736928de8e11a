"""The address at which phones can reach this server, and its QR code."""

import socket
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
import segno
from flask import current_app, request, url_for

from webapp.web.frame import proxy

_VIRTUAL_NETWORKS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vmware", "virtualbox", "tun", "utun")


class JoinAddress(NamedTuple):
    """Where phones join. `others` are this computer's addresses on its other networks."""

    url: str
    others: list[str]
    problem: str | None  # "loopback" if the server lets no phone in, or "no network"


def join_address() -> JoinAddress:
    """Choose the address of `/join`: the one that the teacher uses, unless that works only on this computer."""
    if not proxy.is_asked_by_loopback_name():
        return JoinAddress(url_for("class.joining.form", _external=True), [], None)
    port, path = urlsplit(request.host_url).port, url_for("class.joining.form")
    urls = [f"{request.scheme}://{host}{f':{port}' if port else ''}{path}" for host in network_addresses()]
    if not urls:
        return JoinAddress(url_for("class.joining.form", _external=True), [], "no network")
    return JoinAddress(
        urls[0], urls[1:3], "loopback" if proxy.is_loopback(current_app.config["LISTENING_ON"]) else None
    )


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses that another device may reach. Those of virtual networks come last."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL_NETWORKS), each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
        if not (ip_address(each.address).is_loopback or ip_address(each.address).is_link_local)
    ]
    return [address for _, address in sorted(found, key=lambda each: each[0])]


@lru_cache(maxsize=64)  # each of the teacher's pages has it
def qr_code(url: str) -> str:
    """Draw an address as a QR code in SVG, dark on white in any theme."""
    return segno.make_qr(url, error="m").svg_inline(
        omitsize=True, light="#fff", border=3, svgclass="qr", lineclass=None
    )
