"""Find the programs that some tests need. Run as a script, install the missing ones where possible."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Program:
    title: str
    commands: tuple[str, ...]
    apt: str
    brew: str = ""
    # Patterns for the places where packages put it that are not on PATH.
    elsewhere: tuple[str, ...] = ()

    def find(self) -> Path | None:
        on_path = (Path(found) for command in self.commands if (found := shutil.which(command)))
        off_path = (
            path for pattern in self.elsewhere for path in sorted(Path("/").glob(pattern), reverse=True)
        )
        return next(on_path, None) or next(off_path, None)

    @property
    def advice(self) -> str:
        on_a_mac = f" or `brew install {self.brew}`" if self.brew else ""
        return f"{self.title} was not found. Get it with `apt install {self.apt}`{on_a_mac}."


CHROMIUM = Program(
    "Chromium",
    # The shell has no windows to make, which saves a quarter of the browser tests' time.
    ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"),
    apt="chromium-headless-shell",
    brew="--cask google-chrome",
    elsewhere=(
        "Applications/Chromium.app/Contents/MacOS/Chromium",
        "Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "Program Files/Google/Chrome/Application/chrome.exe",
    ),
)
FIREFOX = Program(
    "Firefox",
    ("firefox-esr", "firefox"),
    apt="firefox-esr",
    brew="--cask firefox",
    elsewhere=("Applications/Firefox.app/Contents/MacOS/firefox",),
)
WEBKIT = Program("WebKitGTK's driver", ("WebKitWebDriver",), apt="webkit2gtk-driver")
# WebKitGTK cannot run without a screen.
XVFB = Program("Xvfb", ("Xvfb",), apt="xvfb")
REDIS = Program("Redis", ("redis-server", "valkey-server"), apt="redis-server", brew="redis")
POSTGRES = Program(
    "PostgreSQL",
    ("initdb",),
    apt="postgresql",
    brew="postgresql",
    elsewhere=("usr/lib/postgresql/*/bin/initdb", "opt/homebrew/opt/postgresql*/bin/initdb"),
)
NGINX = Program("nginx", ("nginx",), apt="nginx", brew="nginx", elsewhere=("usr/sbin/nginx",))


def is_root() -> bool:
    return hasattr(os, "geteuid") and os.geteuid() == 0


def missing() -> list[Program]:
    return [
        program for program in (CHROMIUM, FIREFOX, WEBKIT, XVFB, REDIS, POSTGRES, NGINX) if not program.find()
    ]


def main() -> None:
    packages = [program.apt for program in missing()]
    if packages and is_root() and shutil.which("apt-get"):
        print(f"Installing {', '.join(packages)} for the tests.", flush=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for arguments in (["update"], ["install", "--yes", "--no-install-recommends", *packages]):
            subprocess.run(["apt-get", "-qq", *arguments], env=environment, check=False)
    for program in missing():
        print(f"{program.advice} Its tests will be skipped.")


if __name__ == "__main__":
    main()
