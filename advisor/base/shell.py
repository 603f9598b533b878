"""Writing the commands that we suggest, so that they can be pasted into this system's shell."""

import re
import shlex
import sys


def quoted(argument: str) -> str:
    """Double quotes, where they are enough, suit every shell. Otherwise it is for PowerShell, or a POSIX shell."""
    windows = sys.platform == "win32"
    if re.fullmatch(r"[\w./:\\-]+" if windows else r"[\w./:-]+", argument):
        return argument
    if not re.search(r'["$`%]|\\$' if windows else r'["$`!\\]', argument):
        return f'"{argument}"'
    return "'" + argument.replace("'", "''") + "'" if windows else shlex.quote(argument)
