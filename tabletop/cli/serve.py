"""Start the server."""

import argparse
import contextlib
import contextvars
import gc
import os
import sys
from collections.abc import Iterator
from urllib.parse import urlsplit

from tabletop.cli import Failure, _site, _tunnel
from tabletop.cli._network import Binding, check_binding

OPEN_FILES = 10_240


def configure(parser: argparse.ArgumentParser) -> None:
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    where.add_argument(
        "--lan",
        action="store_const",
        dest="host",
        const="0.0.0.0",
        help="open the server to the local network, and print its address and a QR code",
    )
    where.add_argument(
        "--share",
        action="store_true",
        help="open the server to the internet through a Cloudflare quick tunnel, and print its address",
    )
    parser.add_argument(
        "--port", type=port, default=_site.DEFAULT_PORT, help="0 picks a free one (default: %(default)s)"
    )
    _site.add_data_option(parser)


def port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def run(args: argparse.Namespace) -> int:
    binding = check_binding(args.host, args.port)
    os.environ.update(environment_for(binding))
    with shared(binding) if args.share else contextlib.nullcontext():
        _site.set_up(args.data)
        serve(binding)
    return 0


def serve(binding: Binding) -> None:
    from encounters.notifications import sender
    from encounters.store.upkeep import housekeeping
    from tabletop.backups import daily

    with _site.sole_server():
        with _site.storage_failures():
            greeting = "\n".join(prepare(binding))
        raise_open_file_limit()
        housekeeping.start_if_due()
        with daily.copying(), sender.sending():
            listen(binding, greeting)


@contextlib.contextmanager
def shared(binding: Binding) -> Iterator[None]:
    if os.environ.get("RIPOSTE_URL"):
        raise Failure("RIPOSTE_URL gives this server an address already. Unset it, or leave out --share.")
    with _tunnel.opened(binding.local_url, on_death=forget_shared_address) as url:
        os.environ.update(RIPOSTE_SHARED_URL=url, RIPOSTE_HOSTS=urlsplit(url).netloc, RIPOSTE_LAN_URL="")
        yield


def forget_shared_address() -> None:
    """Links then say that only this machine can open them."""
    from django.conf import settings

    if settings.configured:
        settings.RIPOSTE_SHARED_URL = ""


def environment_for(binding: Binding) -> dict[str, str]:
    """On loopback, a foreign Host is another site posing as this one. On a network, any name may be ours."""
    if binding.ip.is_loopback:
        return {"RIPOSTE_HOSTS": f"{os.environ.get('RIPOSTE_HOSTS', '')} {binding.ip}"}
    return {
        "RIPOSTE_HOSTS": "*",
        "RIPOSTE_LAN_URL": os.environ.get("RIPOSTE_LAN_URL") or binding.lan_url() or "",
    }


def prepare(binding: Binding) -> list[str]:
    """Do a start's housekeeping, and return the lines to print once the server listens."""
    from django.conf import settings
    from django.core.management import call_command

    from tabletop import database
    from tabletop.accounts import people

    database.migrate()
    call_command("clearsessions")
    _site.remember_address(settings.RIPOSTE_URL or settings.RIPOSTE_LAN_URL or binding.local_url)
    lines = [
        f"Riposte is running at {binding.local_url}/ (Ctrl+C stops it)",
        f"Data: {settings.RIPOSTE_DATA}",
    ]
    lines += reach(binding, settings.RIPOSTE_URL or settings.RIPOSTE_SHARED_URL or settings.RIPOSTE_LAN_URL)
    if settings.RIPOSTE_SHARED_URL:
        lines.append(
            "This address goes through Cloudflare, can take a minute to work, and changes at each start."
        )
    owner = people.owner()
    if not owner.has_usable_password():
        lines.append(f"Sign in: {_site.address()}{people.sign_in_path(owner)}")
    return lines


def reach(binding: Binding, url: str) -> list[str]:
    if url:
        return [f"Other devices: {url}/", *qr_code(f"{url}/")]
    if binding.ip.is_loopback:
        return ["Only this machine can connect. To let players in, start it with --lan or --share."]
    return [
        "No local network was found. Connect to one, then start again.",
        "In a container, or to play over a VPN, set RIPOSTE_LAN_URL to the address that players use.",
    ]


def qr_code(url: str) -> list[str]:
    """Two rows of modules per line, light on dark. Empty where the terminal has no block characters."""
    import segno

    rows = [list(row) for row in segno.make_qr(url).matrix_iter(border=2)]
    rows.append([1] * len(rows))
    lines = [
        "".join("█▀▄ "[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
    try:
        "█▀▄".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return []
    return lines


def raise_open_file_limit() -> None:
    """Each open page holds a socket, and some systems allow a process only 256 files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else hard
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def listen(binding: Binding, greeting: str) -> None:
    from daphne.endpoints import build_endpoint_description_strings
    from django.conf import settings
    from django.db import connections

    from tabletop.asgi import application
    from tabletop.server import Server
    from tabletop.sharing import ThroughTunnel
    from tabletop.sqlite.base import pooling

    # This thread is about to become the event loop, which would never give its connection back.
    connections.close_all()
    # There is no access log, since the paths of links are secrets.
    server = Server(
        ThroughTunnel(application, url) if (url := settings.RIPOSTE_SHARED_URL) else application,
        endpoints=build_endpoint_description_strings(host=str(binding.ip), port=binding.port),
        ready_callable=lambda: print(greeting, flush=True),
    )
    # What is loaded by now lives for ever. Searching it for garbage would stall every table now and then.
    gc.freeze()
    with pooling():
        # Each socket would hold a copy of the context variables that starting up has set.
        contextvars.Context().run(server.run)
    if server.abort_start:
        raise Failure(f"Cannot listen on {binding.ip}, port {binding.port}.")
