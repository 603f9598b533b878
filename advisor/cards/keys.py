"""The keys of a catalog: how they are compared, and the command that sets one."""

import re
import shlex


def key_form(key: str) -> str:
    """The form in which keys are compared: ``First Officer's ability`` is ``first-officer.ability``."""
    return " ".join(re.sub(r"['\u2019]s\b|[._-]", " ", key.casefold()).split())


def correction(key: str, text: str, options: str = "") -> str:
    """The command that sets a value. Double quotes, where they are enough, suit every shell."""
    quoted = shlex.quote(text) if re.search(r'["$`!\\]', text) or text.isalnum() else f'"{text}"'
    return f"advisor cards set {key} {quoted}{options}"
