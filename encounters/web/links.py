"""Links meant for someone else's device."""

import ipaddress

import segno
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.safestring import SafeString


def absolute(request: HttpRequest, path: str) -> str:
    """The full address of `path`, avoiding "localhost" when the server is known by a better name."""
    if origin := public_origin():
        return f"{origin}{path}"
    host, _port = split_domain_port(request.get_host())
    if settings.RIPOSTE_LAN_URL and means_this_machine(host):
        return f"{settings.RIPOSTE_LAN_URL}{path}"
    return request.build_absolute_uri(path)


def public_origin() -> str:
    """Where anyone can reach this server, if it knows."""
    return settings.RIPOSTE_URL or settings.RIPOSTE_SHARED_URL


def means_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def qr_svg(url: str) -> SafeString:
    """An inline QR code that fills its container. Always dark on white, as some scanners need."""
    return SafeString(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", border=3))
