"""The ``advisor`` command."""

import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command line, by default this process's, and returns its exit status."""
    gc.set_threshold(200_000)  # start-up makes many objects and next to no garbage
    from advisor.cli.application import run
    from advisor.cli.commands import app

    status = run(app, arguments)
    if arguments is None:
        gc.freeze()  # the process is about to end, and need not look for garbage first
    return status
