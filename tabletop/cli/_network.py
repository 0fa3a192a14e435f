"""Where the server listens, and the address by which others reach it."""

import errno
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from pathlib import Path

import ifaddr

from tabletop.cli import Failure

# Tunnels, containers and virtual machines have private addresses too, which no phone can reach.
# Unix names an adapter by a prefix, and Windows by its driver's description.
TUNNEL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|gpd|ham|feth)|vpn|tun\d|tunnel|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|nordlynx|mullvad|proton|warp|anyconnect|cisco secure|pangp|fortinet|juniper|sonicwall|wan miniport"
)
VIRTUAL = re.compile(r"^(br-|bridge|cni|docker|lx[cd]|podman|vbox|veth|virbr|vmnet)|hyper-v|virtual|vmware")
PHYSICAL = re.compile(r"^(en|eth|wl)|ethernet|wi-?fi|wireless")

HOME = IPv4Network("192.168.0.0/16")
OVERLAYS = IPv4Network("100.64.0.0/10")
DOCKER = IPv4Network("172.17.0.0/16")
CONTAINER_POOLS = (IPv4Network("172.16.0.0/12"), IPv4Network("10.88.0.0/15"), IPv4Network("192.168.65.0/24"))
CONTAINER_MARKS = (Path("/.dockerenv"), Path("/run/.containerenv"))


@dataclass(frozen=True)
class Binding:
    ip: IPv4Address | IPv6Address
    port: int

    @property
    def local_url(self) -> str:
        return self.url_at(IPv4Address("127.0.0.1") if self.ip.is_unspecified else self.ip)

    def lan_url(self) -> str | None:
        if self.ip.is_loopback:
            return None
        ip = lan_address() if self.ip.is_unspecified else self.ip
        return self.url_at(ip) if ip else None

    def url_at(self, ip: IPv4Address | IPv6Address) -> str:
        return f"http://[{ip}]:{self.port}" if ip.version == 6 else f"http://{ip}:{self.port}"


def check_binding(host: str, port: int) -> Binding:
    """Try the address before the slower work of starting. Port 0 becomes a free port."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host.strip("[]"), port), family=family) as probe:
            ip, port = probe.getsockname()[:2]
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(
                f"Port {port} is already in use. Stop what is using it, or choose another with --port."
            ) from error
        raise Failure(f"Cannot listen on {host}, port {port}: {error.strerror}") from error
    return Binding(ip_address(ip), port)


def lan_address() -> IPv4Address | None:
    """This machine's likeliest address on the local network, read from its interfaces."""
    found = [
        (adapter.nice_name.lower(), IPv4Address(entry.ip), entry.network_prefix)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    ranked = [
        (bool(VIRTUAL.search(name)), not ip.is_private, not PHYSICAL.search(name), ip not in HOME, place, ip)
        for place, (name, ip, prefix) in enumerate(found)
        if _is_reachable(name, ip, prefix)
    ]
    return min(ranked)[-1] if ranked else None


def _is_reachable(adapter: str, ip: IPv4Address, prefix: int) -> bool:
    if ip.is_loopback or ip.is_link_local or ip in OVERLAYS or TUNNEL.search(adapter):
        return False
    if VIRTUAL.search(adapter):
        # A machine is the first address of a network that it makes up. Any other is a bridge to a real one.
        return ip.packed[-1] != 1
    # From inside, a container's network looks like a cable. Docker's and WSL's are far larger than a home's.
    is_pooled = adapter.startswith("eth") and any(ip in pool for pool in CONTAINER_POOLS)
    return not (is_pooled and (ip in DOCKER or prefix <= 20 or any(map(Path.exists, CONTAINER_MARKS))))
