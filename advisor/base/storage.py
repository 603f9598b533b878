"""Where the owner's files are kept, and how they are written without ever being left half done."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
