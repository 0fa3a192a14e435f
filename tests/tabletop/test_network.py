from ipaddress import ip_address

import ifaddr
import pytest
import segno

from tabletop.cli import build_parser, serve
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
