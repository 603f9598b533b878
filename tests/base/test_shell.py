import shlex
import sys

import pytest

from advisor.base.printing import quoted


@pytest.mark.parametrize("text", ["3", "my box.toml", "it's", 'say "hi"', "$HOME", "a\\b", "a!b", "*", "a;b", ""])
def test_a_posix_shell_reads_back_what_was_quoted(monkeypatch, text):
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(quoted(text)) == [text] and not ("$" in text and quoted(text).startswith('"'))


@pytest.mark.parametrize(
    ("text", "expected"),
    [(r"C:\box\a.toml", r"C:\box\a.toml"), (r"C:\My Games\a.toml", r'"C:\My Games\a.toml"'), ("$it's", "'$it''s'")],
)
def test_windows_gets_its_own_quotes(monkeypatch, text, expected):
    monkeypatch.setattr(sys, "platform", "win32")
    assert quoted(text) == expected
