"""Where the server listens, and the address by which others reach it."""

import errno
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import ifaddr

from tabletop.cli import Failure

# Containers, virtual machines and tunnels have private addresses too, which no phone can reach.
VIRTUAL_ADAPTERS = (
    "br-", "bridge", "docker", "hyper-v", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun",
    "vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "zt",
)  # fmt: skip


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
    candidates = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in candidates if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda candidate: (candidate[0], not candidate[1].is_private))
    return usable[0][1] if usable else None
