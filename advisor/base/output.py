"""Writing to a path that the user gave. A slip in a name must never cost a file of another kind."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from advisor.base.errors import Fault, InputError
from advisor.base.storage import data_folder, read_start, write_atomically

ENOUGH = 128 << 10  # bytes from which a file's kind is told
# In the data folder. Whatever has such a name is taken for the owner's, so it may not even be made.
_STORES = ("catalogs/*", "games/*.json*", "languages/*", "page/*", "scorecards/*", "weights/*")


class FileKind(NamedTuple):
    name: str  # such as "a position file"
    recognizes: Callable[[bytes], object]  # by the start of its content
    suffix: str = ""  # that the name must have

    def check(self, path: Path) -> None:
        """Raises ``InputError`` unless the path is free or holds this kind of file. Call it before long work too."""
        target, home = (Path(os.path.realpath(each)) for each in (path, data_folder()))
        if self.suffix and path.suffix.lower() != self.suffix:
            raise InputError(Fault(str(path), f"the name of {self.name} must end in {self.suffix}"))
        nearest = next(each for each in (target, *target.parents) if os.path.lexists(each))
        if not (nearest.is_file() if nearest == target else nearest.is_dir()) or not os.access(nearest, os.W_OK):
            raise InputError(Fault(str(path), "cannot be written"))
        if nearest == target and (start := read_start(path, ENOUGH)) and not self.recognizes(start):
            raise InputError(
                Fault(str(path), f"exists and is not {self.name}, so it stays as it is; name another file")
            )
        if target.parent.parent == home and any(map(target.match, _STORES)):
            raise InputError(Fault(str(path), "is where the advisor keeps your own files; name another file"))

    def write(self, path: Path, content: str) -> None:
        self.check(path)
        write_atomically(path, content)
