"""Print a single-use sign-in link, for a forgotten password."""

import argparse

from tabletop.cli import Failure, _site


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", help="the GM to sign in (default: the owner)")
    _site.add_data_option(parser)


def run(args: argparse.Namespace) -> int:
    _site.require_data(args.data)
    _site.open_site(args.data)

    from tabletop.accounts import people

    with _site.storage_failures():
        user = people.named(args.name) if args.name else people.owner()
        if user is None:
            raise Failure(f'No GM is named "{args.name}".')
        if not user.is_active:
            raise Failure(
                f"{user.username} is deactivated. The owner can undo that on the Game masters page."
            )
        link = f"{_site.address()}{people.sign_in_path(user)}"
    print(f"Sign in: {link}", flush=True)
    return 0
