"""One catalog file, as its owner edits it. Every edit is checked first, written atomically, and can be undone."""

from collections.abc import Callable
from pathlib import Path

from advisor.base.errors import Fault, InputError
from advisor.base.storage import exists, locked, write_atomically
from advisor.base.toml_text import parse_toml, read_text
from advisor.cards.file import REFERENCE, backup_path, catalog_path, read_catalog
from advisor.games import game_name, game_part
from advisor.protocol import CatalogChoice
from advisor.protocol.box import Box


class OwnersCatalog:
    """A game takes part by having a module ``catalog.box`` with a function ``reference_box``."""

    def __init__(self, game: str, choice: CatalogChoice) -> None:
        self.game = game_name(game)
        self.choice = choice
        self.path = catalog_path(self.game, choice)
        self.reference: Box = game_part(game, "catalog.box").reference_box()
        self._backed_up = False

    def read(self) -> Box:
        return read_catalog(self.game, self.choice, self.reference.with_overlay)

    def read_to_edit(self) -> Box:
        """A file that does not exist yet reads as the reference."""
        return self.read() if exists(self._writable_path()) else self.reference

    def read_other(self, path: str) -> tuple[Box, str]:
        """Another catalog file, with its text."""
        text = read_text(path)
        try:
            if not (overlay := parse_toml(text)):
                raise InputError("the file is empty")
            return self.reference.with_overlay(overlay), text
        except InputError as error:
            raise InputError(Fault(path, str(fault)) for fault in error.faults) from None

    def edit(self, change: Callable[[Box], Box]) -> tuple[Box, Box]:
        """Saves a change to the file as it is now, and returns the box before and after."""
        from advisor.cards.document import blank, rewrite

        with locked(path := self._writable_path()):
            before = self.read_to_edit()
            after = change(before)
            if after.overlay() != before.overlay():
                self._write(path, rewrite(read_text(path) if path.exists() else blank(self.game), before, after))
        return before, after

    def replace(self, content: str | bytes) -> None:
        """Writes the file, whatever it held."""
        with locked(path := self._writable_path()):
            self._write(path, content)

    def _write(self, path: Path, content: str | bytes) -> None:
        """The backup is the file as it was before this object first wrote it."""
        previous = self._content(path)
        write_atomically(path, content)
        if not self._backed_up:
            try:
                write_atomically(backup_path(path), previous)
            except InputError:
                write_atomically(path, previous)
                raise
            self._backed_up = True

    def undo(self) -> None:
        """Swaps the file with its backup, so that neither is lost."""
        with locked(path := self._writable_path()):
            if not exists(backup := backup_path(path)):
                raise InputError(Fault(str(path), "there is no edit to undo"))
            self._write(path, self._content(backup))

    def _content(self, path: Path) -> bytes:
        from advisor.cards.document import blank

        try:
            return path.read_bytes() if path.is_file() else blank(self.game).encode()
        except OSError as error:
            raise InputError(Fault(str(path), f"cannot be read: {error.strerror}")) from None

    def _writable_path(self) -> Path:
        if self.path is None:
            raise InputError(f"the shipped catalog cannot be edited; leave out `--catalog {REFERENCE}`")
        return self.path
