"""TOML files as text: reading them within a limit, parsing them, and writing them as people do."""

import re
import sys
import tomllib
from collections.abc import Mapping
from itertools import starmap
from pathlib import Path
from typing import Any

import webencodings

from advisor.base.errors import Fault, InputError
from advisor.base.storage import read_start

MAX_FILE_BYTES = 64 * 1024  # the fullest table takes under a tenth of this
MAX_KEY_PARTS = 32  # the parser's memory grows with the square of their number
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_KEY_PARTS}}}""")
_WIDTH = 80
_TOO_LARGE = f"it is larger than the limit of {MAX_FILE_BYTES // 1024} KB"


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for ``-``, in UTF-8 or what its byte-order mark says.

    Nothing past the size limit is read.
    """
    name = "standard input" if path == "-" else str(path)
    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if path == "-" else read_start(Path(path), MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(Fault(name, _TOO_LARGE))
    return decode(data, name)


def decode(data: bytes, name: str = "") -> str:
    try:
        return webencodings.decode(data, webencodings.UTF8, errors="strict")[0]
    except UnicodeDecodeError:
        raise InputError(Fault(name, "it is not UTF-8 text; save it again as UTF-8")) from None


def plain_toml(text: str) -> str:
    """With the line ends and the spaces that TOML knows. Text that is pasted from a page often has others."""
    lines = text.removeprefix("\N{BYTE ORDER MARK}").splitlines()
    return re.sub(r"[\xa0\u2000-\u200a\u202f\u205f\u3000]", " ", "\n".join(lines)) + "\n"


def parse_toml(text: str) -> dict[str, Any]:
    """The keys of a TOML text. A fault quotes the line that breaks the syntax."""
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"the text cannot be used: {_TOO_LARGE}")
    lines = (text := plain_toml(text)).splitlines()
    if found := _LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise InputError(f"line {line} has a key of more than the limit of {MAX_KEY_PARTS} parts")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        number = str(error).rpartition("(at line ")[2].partition(",")[0]
        quoted = "".join(f": {line.strip()[:80]}" for line in lines[int(number) - 1 :][:1]) if number.isdigit() else ""
        raise InputError(f"this is not valid TOML. {error}{quoted}{_remedy(quoted[2:], str(error))}") from None
    except (RecursionError, ValueError):
        raise InputError("this TOML has a value that is nested too deeply, or a number that is too long") from None


def _remedy(line: str, complaint: str) -> str:
    """For the slips that people make most, a sentence that says how to mend the line."""
    key, sign, value = (part.strip() for part in re.split(r"\s#", line)[0].partition("="))
    if re.search("[\u2018-\u201e]", line):
        return '. It needs straight quotes, as in "this"'
    if "overwrite" in complaint or "twice" in complaint:
        return ". This is given twice; keep one of the two"
    if not sign:
        return ". A key and its value need = between them" * bool(re.fullmatch(r"[\w.-]+[:\s]+\S.*", key))
    if not value:
        return ". Its value is missing"
    if value.endswith((",", ";")):
        return f". A line ends without a {'comma' if value[-1] == ',' else 'semicolon'}: {key} = {value[:-1].rstrip()}"
    if value.casefold() in ("true", "false", "yes", "no"):
        return f". Write {key} = {str(value.casefold() in ('true', 'yes')).lower()}"
    if value.count('"') % 2:
        return ". A quote is not closed"
    if not re.search(r"[\[{\"']", value) and re.search(r"[^\W\d]", value):
        return f'. A text needs quotes around it: {key} = "{value}"'
    if re.search(r"[\[,=]\s*[^\W\d][^\"=\[{]*[,\]}]", re.sub('"[^"]*"|true|false', '""', value)):
        return '. Each text in it needs quotes around it, as in "this"'
    return ""


def unless_empty(keys: Mapping[str, Any]) -> dict[str, Any]:
    """Of the keys that a document may leave out, those that say something."""
    return {key: value for key, value in keys.items() if value}


def format_toml(document: Mapping[str, Any]) -> str:
    """A document as people write one: a heading for each table at the top, and deeper tables on one line."""
    plain: list[str] = []
    sections: list[list[str]] = []
    for key, value in document.items():
        if isinstance(value, Mapping):
            sections.append([f"[{key}]", *starmap(_assignment, value.items())])
        elif isinstance(value, list) and value and isinstance(value[0], Mapping):
            sections += [[f"[[{key}]]", *starmap(_assignment, each.items())] for each in value]
        else:
            plain.append(_assignment(key, value))
    return "\n\n".join("\n".join(lines) for lines in (plain, *sections)) + "\n"


def _assignment(key: str, value: object) -> str:
    from tomlkit import key as as_key

    key = as_key(key).as_string()  # in quotes if it needs them
    line = f"{key} = {_value(value)}"
    if len(line) <= _WIDTH or not isinstance(value, list):
        return line
    rows = [""]
    for item in map(_value, value):
        if rows[-1] and len(rows[-1]) + len(item) + 3 > _WIDTH:
            rows.append("")
        rows[-1] += f" {item},"
    return "\n".join((f"{key} = [", *(f" {row}" for row in rows), "]"))


def _value(value: object) -> str:
    from tomlkit import item

    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + " }"
    return f"[{', '.join(map(_value, value))}]" if isinstance(value, list) else item(value).as_string()
