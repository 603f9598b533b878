"""Where the owner's files are kept, and how they are written without ever being left half done."""

import errno
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from advisor.base.errors import Fault, InputError

LOCK_PATIENCE = 30  # seconds


def data_folder() -> Path:
    """``ADVISOR_HOME`` if it is set, else the system's folder for user data. It may not exist yet."""
    if home := os.environ.get("ADVISOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("advisor", appauthor=False)


def exists(path: Path) -> bool:
    """Raises ``InputError`` where that cannot be told, so that a file which cannot be reached is not taken for none."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise InputError(Fault(str(path), f"cannot be read: {error.strerror}")) from None
    return True


def backup_path(path: Path) -> Path:
    return Path(f"{path}.bak")


def read_start(path: Path, most: int) -> bytes:
    """At most so many bytes. Raises ``InputError``."""
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise InputError(Fault(str(path), f"cannot be read: {error.strerror}")) from None


@contextmanager
def locked(path: Path, patience: float = LOCK_PATIENCE) -> Iterator[None]:
    """Keeps every other program and thread from changing a file that is read, changed and written in this block.

    The lock is a hidden file beside it, where every account looks, and it is there only for as long as it is held.
    """
    from filelock import FileLock, Timeout

    target = Path(os.path.realpath(path))
    marker = target.with_name(f".{target.name}.lock")
    lock = FileLock(marker, timeout=patience, mode=0o666)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(Fault(str(path), "another program is writing it, so it was not changed")) from None
    except OSError as error:
        raise _unwritten(path, error) from None
    try:
        yield
    finally:
        with suppress(OSError):  # whoever waits on it sees that it is gone. Windows deletes it on release instead
            marker.unlink()
        lock.release()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replaces a file, or raises ``InputError`` and leaves it as it was. Its links, group and mode are kept."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only, or not a plain file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            if sys.platform != "win32":
                with suppress(PermissionError):  # another account may reach it by its group
                    os.chown(draft, -1, target.stat().st_gid)
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _unwritten(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """A rename is safe from a power cut only after this. Windows and some file systems cannot do it."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _unwritten(path: Path, error: OSError) -> InputError:
    return InputError(Fault(str(path), f"cannot be written ({error.strerror}), so it was not changed"))


ENOUGH = 128 << 10  # bytes from which a file's kind is told
# In the data folder. Whatever has such a name is taken for the owner's, so it may not even be made.
_STORES = ("catalogs/*", "games/*.json*", "languages/*", "page/*", "scorecards/*", "weights/*")


class FileKind(NamedTuple):
    """For writing to a path that the user gave. A slip in a name must never cost a file of another kind."""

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

    def write(self, path: Path, content: str | bytes) -> None:
        self.check(path)
        write_atomically(path, content)
