"""``advisor backup`` and ``advisor restore``."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from advisor.base.errors import Fault, InputError
from advisor.base.storage import read_start
from advisor.protocol import Position
from advisor.text.console import JsonOption, print_json, print_rich


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it, such as backup.zip.")],
    as_json: JsonOption = False,
) -> None:
    """Write your catalogs, saved games and languages to one file, which the app reads too."""
    from rich.text import Text

    from advisor.companion.backup import BACKUP_FILE, packed

    BACKUP_FILE.write(file, packed())
    if as_json:
        print_json({"file": str(file)})
    else:
        print_rich(Text(f"Wrote {file}"))


def restore(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A backup, a saved game or a catalog.")],
    yes: Annotated[bool, typer.Option("--yes", help="Save without asking.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what it holds.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Add what a backup holds to your own files. It shows that first, and replaces nothing of yours."""
    from rich.text import Text

    from advisor.companion.backup import MAX_BYTES, read
    from advisor.text.console import console

    content = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else read_start(Path(file), MAX_BYTES + 1)
    if isinstance(arrivals := read(file, content), Position):
        raise InputError(Fault(file, "is a position, so there is nothing to restore; `advisor play FILE` opens it"))
    screen, saves = console(stderr=as_json), [each.save for each in arrivals if each.save]
    for each in arrivals:
        screen.print(Text(each.words), *(Text(f"  {line}", "dim") for line in each.details), sep="\n")
    asks = bool(saves) and not (yes or dry_run) and sys.stdin.isatty()
    agreed = typer.confirm("Save?", default=True, err=True) if asks else yes and not dry_run
    for save in saves * agreed:
        save()
    way_on = "" if asks or dry_run else " --yes saves it."
    screen.print(
        "There is nothing new to save." if not saves else "Saved." if agreed else f"Nothing was saved.{way_on}"
    )
    if as_json:
        listed = [{"text": each.words, "new": bool(each.save), "details": [*each.details]} for each in arrivals]
        print_json({"arrivals": listed, "saved": agreed and bool(saves)})
