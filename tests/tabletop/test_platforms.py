"""What each kind of machine is asked to install must have a wheel there."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tooling.compilation import ROOT


def applying(lines, environment):
    wanted = [Requirement(line) for line in lines if not line.startswith("#")]
    return [each for each in wanted if not each.marker or each.marker.evaluate(environment)]


@pytest.mark.parametrize(
    ("system", "machine", "release", "has_libpq", "held_back"),
    [
        ("linux", "x86_64", "6.1.0", True, set()),
        ("linux", "aarch64", "6.1.0", True, set()),
        ("darwin", "arm64", "24.0.0", True, set()),
        ("win32", "AMD64", "11", True, set()),
        ("win32", "ARM64", "11", False, set()),
        ("darwin", "x86_64", "22.0.0", True, {"autobahn", "cryptography"}),
        ("linux", "armv7l", "6.6.51+rpt-rpi-v7", False, {"autobahn"}),
        ("linux", "aarch64", "6.6.51+rpt-rpi-v8", False, {"autobahn"}),
    ],
)
def test_requirements_and_pins_agree_on_each_platform(system, machine, release, has_libpq, held_back):
    environment = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    required = applying(project["dependencies"], environment)
    pins = applying((ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines(), environment)
    assert any("binary" in each.extras for each in required) == has_libpq
    assert {each.name for each in required} & {"autobahn", "cryptography"} == held_back
    versions = {each.name.lower().replace("_", "-"): str(each.specifier).lstrip("=") for each in pins}
    assert len(versions) == len(pins)
    assert [each for each in required if versions[each.name] not in each.specifier] == []
