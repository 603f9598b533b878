"""One catalog file, as its owner edits it. Every edit is checked first, written atomically, and can be undone."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from advisor.base.errors import Fault, InputError
from advisor.base.storage import backup_path, exists, locked, read_start, write_atomically
from advisor.base.toml_text import decode, parse_toml, read_text
from advisor.cards.box import Box
from advisor.cards.file import REFERENCE, catalog_path, read_catalog
from advisor.games import game_name, get_game
from advisor.protocol import CatalogChoice

MOST_BACKED_UP = 4 << 20  # bytes; a catalog that has grown past its limit can still be replaced


class OwnersCatalog:
    def __init__(self, game: str, choice: CatalogChoice) -> None:
        self.game = game_name(game)
        self.choice = choice
        self.path = catalog_path(self.game, choice)
        self.reference = get_game(game).load_catalog.reference
        self._written: bytes | None = None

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

    def exported(self, box: Box) -> str:
        """The owner's entries in it, without their comments."""
        from advisor.cards.document import blank, rewrite

        return rewrite(blank(self.game), self.reference, box)

    def edit(self, change: Callable[[Box], Box]) -> tuple[Box, Box]:
        """Saves a change to the file as it is now, and returns the box before and after."""
        from advisor.cards.document import blank, rewrite

        with locked(path := self._writable_path()):
            before = self.read_to_edit()
            after = change(before)
            if after.overlay() != before.overlay():
                self._write(path, rewrite(read_text(path) if path.exists() else blank(self.game), before, after))
        return before, after

    def holds_catalog(self, content: bytes) -> bool:
        """Whether this is a sound catalog of the game."""
        with suppress(InputError):
            return bool(keys := parse_toml(decode(content))) and bool(self.reference.with_overlay(keys))
        return False

    def replace(self, content: str) -> None:
        """Writes the file anew. It is the way back from a broken one."""
        with locked(path := self._writable_path()):
            self._check_kind(path)
            self._write(path, content)

    def undo(self) -> None:
        """Swaps the file with its backup, so that neither is lost."""
        with locked(path := self._writable_path()):
            if not exists(backup := backup_path(path)):
                raise InputError(Fault(str(path), "there is no edit to undo"))
            self._check_kind(path)
            self._write(path, self._content(backup), swapping=True)

    def _check_kind(self, path: Path) -> None:
        """A broken catalog is known by its place, by our first line or by its backup. Anything else is left alone."""
        backup = backup_path(path)
        if not (
            self._is_in_its_place(path)
            or self._looks_like_one(self._content(path))
            or (exists(backup) and self.holds_catalog(self._content(backup)))
        ):
            raise InputError(Fault(str(path), f"cannot be read as a catalog of {self.game}, so it stays as it is"))

    def _is_in_its_place(self, path: Path) -> bool:
        return os.path.realpath(path) == os.path.realpath(catalog_path(self.game, None) or "")

    def _looks_like_one(self, content: bytes) -> bool:
        from advisor.cards.document import blank

        return content.startswith(blank(self.game).encode()) or not content.strip() or self.holds_catalog(content)

    def _write(self, path: Path, content: str | bytes, swapping: bool = False) -> None:
        """The backup is the file as it was before this object's run of edits, which any other program's edit ends."""
        previous, backup = self._content(path), backup_path(path)
        if not (self._is_in_its_place(path) or self._looks_like_one(self._content(backup)) or swapping):
            raise InputError(
                Fault(str(backup), "is needed for the catalog's backup, and holds something else; move it away")
            )
        write_atomically(path, content)
        if previous != self._written:
            try:
                write_atomically(backup, previous)
            except InputError:
                write_atomically(path, previous)
                raise
        self._written = content.encode() if isinstance(content, str) else content

    def _content(self, path: Path) -> bytes:
        from advisor.cards.document import blank

        content = read_start(path, MOST_BACKED_UP + 1) if path.is_file() else blank(self.game).encode()
        if len(content) > MOST_BACKED_UP:
            raise InputError(Fault(str(path), "is far too large for a catalog, so it stays as it is; move it away"))
        return content

    def _writable_path(self) -> Path:
        if self.path is None:
            raise InputError(f"the shipped catalog cannot be edited; leave out `--catalog {REFERENCE}`")
        return self.path
