"""The options that let an export hold what by default it does not."""

from argparse import _ArgumentGroup


def add_release_options(group: _ArgumentGroup) -> None:
    properties = group.add_mutually_exclusive_group()
    properties.add_argument(
        "--keep-properties",
        action="store_true",
        help="keep the author, company, template and filing details in a Word file",
    )
    properties.add_argument(
        "--remove-properties",
        dest="keep_properties",
        action="store_false",
        default=False,
        help="leave them out, which is the default",
    )
    group.add_argument(
        "--unprotected", action="store_true", help="save without a protected input’s password"
    )
