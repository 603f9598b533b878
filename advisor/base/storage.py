"""Where the owner's files are kept, and how they are written without ever being left half done."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from advisor.base.errors import Fault, InputError


def data_folder() -> Path:
    """``ADVISOR_HOME`` if it is set, else the system's folder for user data. It may not exist yet."""
    if home := os.environ.get("ADVISOR_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("advisor", appauthor=False)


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
        raise InputError(Fault(str(path), f"cannot be written ({error.strerror}), so it was not changed")) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def check_svg_path(path: Path) -> None:
    """Before a long run: refuses a name that could be a slip, or a file that could not be written at its end."""
    if path.suffix.lower() != ".svg":
        raise InputError(Fault(str(path), "the picture's name must end in .svg"))
    nearest = next(each for each in (path, *path.absolute().parents) if os.path.lexists(each))
    if nearest.is_dir() == (nearest == path) or not os.access(nearest, os.W_OK):
        raise InputError(Fault(str(path), "cannot be written"))
