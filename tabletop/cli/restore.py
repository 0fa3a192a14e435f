"""Replace all of a server's data with a backup.

It is safe while the server runs. The data that it replaces is kept, under backups/ in the data folder.
"""

import argparse
from pathlib import Path

from tabletop.cli import Failure, _site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file from `riposte backup`")
    _site.add_data_option(parser)


def run(args: argparse.Namespace) -> int:
    _site.set_up(args.data)

    from tabletop.backups.copies import BackupError
    from tabletop.backups.restoring import restore

    try:
        kept = restore(args.file)
    except BackupError as error:
        raise Failure(error) from error
    print(f"Restored {args.file}")
    if kept:
        print("A seat or a campaign that has come back has new links: send them from Seats and Invite.")
        print(f"The data that it replaced is in {kept}")
    return 0
