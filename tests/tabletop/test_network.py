from ipaddress import ip_address, ip_interface

import ifaddr
import pytest
import segno

from tabletop.cli import _network, build_parser, serve
from tabletop.cli._network import Binding

EVERYWHERE = Binding(ip_address("0.0.0.0"), 8000)


@pytest.fixture
def interfaces(monkeypatch):
    def install(**addresses):
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)

    return install


def test_only_lan_leaves_loopback():
    assert build_parser().parse_args(["serve"]).host == "127.0.0.1"
    assert build_parser().parse_args(["serve", "--lan"]).host == "0.0.0.0"


def test_lan_prefers_a_real_interface_and_answers_to_any_name(interfaces):
    interfaces(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.3", wlan0="192.168.1.9")
    assert serve.environment_for(EVERYWHERE) == {
        "RIPOSTE_HOSTS": "*",
        "RIPOSTE_LAN_URL": "http://192.168.1.9:8000",
    }


def test_lan_says_so_when_there_is_no_network(interfaces):
    interfaces(lo="127.0.0.1")
    assert EVERYWHERE.lan_url() is None
    assert "No local network" in serve.reach(EVERYWHERE, "")[0]


def test_lan_prints_the_address_and_its_qr_code():
    address, *picture = serve.reach(EVERYWHERE, "http://192.168.1.9:8000")
    assert address == "Other devices: http://192.168.1.9:8000/"
    dark = [[int(block not in lit) for block in line] for line in picture for lit in ("█▀", "█▄")]
    assert dark[:-1] == [list(row) for row in segno.make_qr("http://192.168.1.9:8000/").matrix_iter(border=2)]


@pytest.mark.parametrize(
    ("adapters", "expected"),
    [
        ({"eth0": "172.17.0.2/16"}, None),
        ({"eth0": "172.19.0.4/16"}, None),
        ({"eth0": "10.88.0.7/16"}, None),
        ({"docker0": "172.17.0.1/16", "tun0": "10.8.0.6/24"}, None),
        ({"eth0": "172.20.10.3/28"}, "172.20.10.3"),
        ({"nordlynx": "10.5.0.2/16", "ppp0": "192.168.200.4/32", "enp3s0": "10.0.0.8/24"}, "10.0.0.8"),
        ({"office": "192.168.9.2/24", "wlp2s0": "10.0.0.8/24"}, "10.0.0.8"),
        (
            {"Fortinet Virtual Ethernet Adapter": "192.168.7.9/24", "Intel(R) Wi-Fi 6": "10.0.0.8/24"},
            "10.0.0.8",
        ),
        ({"Hyper-V Adapter": "172.25.16.1/20", "Hyper-V Adapter #2": "192.168.1.9/24"}, "192.168.1.9"),
    ],
)
def test_lan_advertises_no_container_and_no_tunnel(monkeypatch, adapters, expected):
    addresses = {name: ip_interface(address) for name, address in adapters.items()}
    found = [
        ifaddr.Adapter(name, name, [ifaddr.IP(str(each.ip), each.network.prefixlen, name)])
        for name, each in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    monkeypatch.setattr(_network, "CONTAINER_MARKS", ())
    assert EVERYWHERE.lan_url() == (expected and f"http://{expected}:8000")
