from pathlib import Path

import pytest

import advisor

FOLDER = Path(__file__).parents[2] / "positions" / "dangerous-planet"


@pytest.fixture
def sample():
    """A sample position, with pieces of its text replaced."""

    def load(name, *changes):
        text = (FOLDER / f"{name}.toml").read_text(encoding="utf-8")
        for old, new in changes:
            assert old in text
            text = text.replace(old, new)
        return advisor.loads(text, catalog="reference")

    return load


@pytest.fixture
def case():
    """A table on which the advice is hard to get right, with its own catalog if it has one."""

    def load(name):
        path = Path(__file__).with_name("cases") / f"{name}.toml"
        catalog = path.with_suffix(".catalog.toml")
        return advisor.load(path, catalog=catalog if catalog.exists() else "reference")

    return load
