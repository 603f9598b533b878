"""The keys of a catalog: how they are compared, and the command that sets one."""

import re

from advisor.base.names import keyboard_form
from advisor.base.shell import quoted


def key_form(key: str) -> str:
    """The form in which keys are compared: ``First Officer's ability`` is ``first-officer.ability``."""
    return " ".join(re.sub(r"'s\b|[._-]", " ", keyboard_form(key).casefold()).split())


def correction(key: str, text: str, options: str = "") -> str:
    """The command that sets a value."""
    return f"advisor cards set {key} {quoted(text)}{options}"
