"""`riposte serve --share`: a Cloudflare quick tunnel, run by the user's own `cloudflared`."""

import ctypes
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from tabletop.cli import Failure

# When it fails, it names the service that it asked, api.trycloudflare.com.
ADDRESS = re.compile(r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com\b(?![.\w-])")
START_SECONDS = 45
STOP_SECONDS = 3
MISSING = (
    "--share needs the cloudflared program, which is not on the PATH. Install it from "
    "https://developers.cloudflare.com/cloudflare-one/connections/connect-networks/downloads/ "
    "(or with `brew install cloudflared`, or `winget install Cloudflare.cloudflared`), then start again."
)
_PR_SET_PDEATHSIG = 1


class Tunnel:
    def __init__(self, process: subprocess.Popen[str], on_death: Callable[[], None]) -> None:
        self.url = ""
        self._process, self._on_death = process, on_death
        self._last_lines = deque[str](maxlen=3)
        self._settled, self._stopping = Event(), False
        Thread(target=self._read, name="cloudflared", daemon=True).start()

    def wait_for_address(self) -> None:
        if not self._settled.wait(START_SECONDS):
            raise Failure(self._trouble(f"cloudflared gave no address in {START_SECONDS} seconds."))
        if not self.url:
            raise Failure(self._trouble("cloudflared could not open a tunnel."))

    def stop(self) -> None:
        self._stopping = True
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(STOP_SECONDS)
        # It would wait half a minute for the players' sockets to close.
        self._process.kill()
        self._process.wait()

    def _read(self) -> None:
        """To the end, or cloudflared would stall once the pipe is full."""
        for line in self._process.stdout or ():
            if not self.url and (address := ADDRESS.search(line)):
                self.url = address[0]
                self._settled.set()
            # It names the addresses of failed requests, and a link's path is a secret.
            self._last_lines.append(re.sub(r"(://[^/\s]+/)[^\s\"]+", r"\1…", line.strip())[:300])
        self._settled.set()
        if self.url and not self._stopping:
            self._on_death()
            cause = "cloudflared has stopped, so players are cut off. This machine can still connect."
            print(self._trouble(cause), file=sys.stderr, flush=True)

    def _trouble(self, cause: str) -> str:
        said = [f"  cloudflared: {line}" for line in self._last_lines if line]
        return "\n".join(
            [cause, *said, "Check the internet connection, then start Riposte again with --share."]
        )


@contextmanager
def opened(local_url: str, on_death: Callable[[], None]) -> Iterator[str]:
    """Gives the public address."""
    if not (program := shutil.which("cloudflared")):
        raise Failure(MISSING)
    with tempfile.TemporaryDirectory(prefix="riposte-tunnel-") as folder:
        # The user's own settings, in a file or the environment, would be for a named tunnel.
        settings = Path(folder, "config.yml")
        settings.write_text("no-autoupdate: true\n")
        try:
            process = subprocess.Popen(
                [program, "tunnel", "--config", str(settings), "--no-autoupdate", "--url", local_url],
                env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                # Ctrl+C is for Riposte, which then ends the tunnel. No thread is running yet.
                start_new_session=sys.platform == "linux",
                preexec_fn=_end_with_riposte if sys.platform == "linux" else None,  # noqa: PLW1509
            )
        except OSError as error:
            raise Failure(f"Cannot run {program} ({error.strerror}). Install cloudflared again.") from error
        tunnel = Tunnel(process, on_death)
        try:
            tunnel.wait_for_address()
            yield tunnel.url
        finally:
            tunnel.stop()


def _end_with_riposte() -> None:
    """Even if Riposte is killed, the tunnel must not stay open onto whatever takes its port next."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
