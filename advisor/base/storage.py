"""Where the owner's files are kept, and how they are written without ever being left half done."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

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


@contextmanager
def locked(path: Path, patience: float = LOCK_PATIENCE) -> Iterator[None]:
    """Keeps every other program and thread from changing a file that is read, changed and written in this block."""
    from tempfile import gettempdir

    from filelock import FileLock, Timeout

    # One for each user and file, and not beside the file, where it would be litter in the player's folders.
    name = crc32(os.fsencode(os.path.normcase(os.path.realpath(path)) + str(Path.home())))
    lock = FileLock(Path(gettempdir(), f"advisor-{name:08x}.lock"), timeout=patience)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(Fault(str(path), "another program is writing it, so it was not changed")) from None
    except OSError as error:
        raise _unwritten(path, error) from None
    try:
        yield
    finally:
        lock.release()


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replaces a file, or raises ``InputError`` and leaves it as it was. Links and permissions are kept."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "it is read-only, or not a plain file")
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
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


def check_svg_path(path: Path) -> None:
    """Before a long run: refuses a name that could be a slip, or a file that could not be written at its end."""
    if path.suffix.lower() != ".svg":
        raise InputError(Fault(str(path), "the picture's name must end in .svg"))
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
    if nearest.is_dir() == (nearest == path) or not os.access(nearest, os.W_OK):
        raise InputError(Fault(str(path), "cannot be written"))
