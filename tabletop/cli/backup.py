"""Copy the embedded database, pictures included, to one file.

It is safe while the server runs. The file holds every campaign's secrets and links, so keep it private.
"""

import argparse
from pathlib import Path

from tabletop.cli import Failure, _site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, or an earlier backup to replace")
    _site.add_data_option(parser)


def run(args: argparse.Namespace) -> int:
    _site.require_data(args.data)
    _site.set_up(args.data)

    from tabletop.backups.copies import BackupError, back_up

    try:
        back_up(args.file)
    except BackupError as error:
        raise Failure(error) from error
    print(f"Backed up to {args.file} ({args.file.stat().st_size / 2**20:.1f} MB)")
    return 0
