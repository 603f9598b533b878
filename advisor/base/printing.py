"""Text made safe to print, and commands made fit to paste into this system's shell."""

import re
import shlex
import sys

# Control characters but the line end and the tab, the marks that reorder a line, and halves of characters.
_DRIVING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """With an escape such as ``\\x1b`` in place of each character that a terminal would obey."""
    return _DRIVING.sub(lambda found: ascii(found[0])[1:-1], text)


def quoted(argument: str) -> str:
    """Double quotes, where they are enough, suit every shell. Otherwise it is for PowerShell, or a POSIX shell."""
    windows = sys.platform == "win32"
    if re.fullmatch(r"[\w./:\\-]+" if windows else r"[\w./:-]+", argument):
        return argument
    if not re.search(r'["$`%]|\\$' if windows else r'["$`!\\]', argument):
        return f'"{argument}"'
    return "'" + argument.replace("'", "''") + "'" if windows else shlex.quote(argument)
