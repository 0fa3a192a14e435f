"""A server that is cheap to kill: each start is a fork of a process that has only loaded the code.

The fork runs the whole of `riposte serve`. Its notices go to a stand-in, and are not kept waiting.
"""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from itertools import count

from tabletop.cli import _site, main
from tests.support.servers import Riposte, free_port, wait_for
from tests.support.stand_in import ToLoopback

MIGRATION = "tabletop.database.migrate"
IMPORT = "encounters.archives.views.unpack"


class ForkedRiposte(Riposte):
    stdin = subprocess.PIPE

    def __init__(self, data, stand_in, env):
        # The limits are still counted, in Redis where there is one, but never reached.
        env = {"STAND_IN_PORT": str(stand_in.port), "RIPOSTE_RATE_LIMITS": "100", **env}
        super().__init__(data, command=(sys.executable, "-m", __name__), env=env)
        self.port = free_port()
        super().launch()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()
        self.process.stdin.close()
        self.process.wait()

    def launch(self, during="", before=""):
        """`during` a function, it kills itself `before` the write with that number, or that value."""
        self._last_start = len(self.log)
        os.write(self.process.stdin.fileno(), f"{during} {before}\n".encode())
        wait_for(self.process, lambda: self._said("Forked"), self._log)
        return self

    def comes_up(self):
        wait_for(self.process, lambda: self._announced_port() or self._said("Ended"), self._log)
        return bool(self._announced_port())

    def wait_until_ready(self):
        assert self.comes_up(), self.log[self._last_start :]
        return self

    @property
    def is_running(self):
        return self._said("Forked") and not self._said("Ended")

    def kill(self):
        if self.is_running:
            with suppress(ProcessLookupError):
                os.kill(int(self._said("Forked")), signal.SIGKILL)
            self.wait_until_killed()

    def wait_until_killed(self):
        wait_for(self.process, lambda: self._said("Ended"), self._log)
        assert int(self._said("Ended")) == -signal.SIGKILL, self.log[self._last_start :]

    def _said(self, word):
        found = re.search(rf"{word} as (-?\d+)\.", self.log[self._last_start :])
        return found and found[1]


def load_the_code():
    from django.template import engines

    for module in ("tabletop.asgi", "tabletop.urls", "pywebpush"):
        import_module(module)
    templates = engines.all()[0].env
    for name in templates.list_templates(filter_func=lambda name: name.startswith(("table/", "maps/"))):
        templates.get_template(name)


def hasten_notices():
    from encounters.notifications import outbound, sender
    from encounters.store import notices

    outbound.Session.get_adapter = lambda _session, url: ToLoopback(os.environ["STAND_IN_PORT"])
    notices.DELAYS = dict.fromkeys(notices.DELAYS, timedelta(0))
    sender.SECONDS_BETWEEN_LOOKS, sender.LEASE = 0.2, timedelta(seconds=3)


def die_during(function_path, before):
    from django.db import connection

    module_name, _dot, name = function_path.rpartition(".")
    module = import_module(module_name)
    function = getattr(module, name)

    def doomed(*arguments):
        writes = count(1)

        def execute(run, sql, values, *details):
            is_write = not sql.lstrip().startswith(("SELECT", "PRAGMA"))
            if is_write and before in [str(next(writes)), *(values or ())]:
                print("Dying before", sql[:80], flush=True)
                os.kill(os.getpid(), signal.SIGKILL)
            return run(sql, values, *details)

        with connection.execute_wrapper(execute):
            return function(*arguments)

    setattr(module, name, doomed)


def serve_at_each_line():
    _site.set_up(sys.argv[sys.argv.index("--data") + 1])
    load_the_code()
    hasten_notices()
    for line in sys.stdin:
        if process_id := os.fork():
            status = os.waitstatus_to_exitcode(os.waitpid(process_id, 0)[1])
            print(f"Ended as {status}.", flush=True)
            continue
        print(f"Forked as {os.getpid()}.", flush=True)
        during, _space, before = line.rstrip().partition(" ")
        if during:
            die_during(during, before)
        sys.exit(main())


if __name__ == "__main__":
    serve_at_each_line()
