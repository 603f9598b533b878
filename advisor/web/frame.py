"""The one HTML page, which its script fills with whatever screen the address names."""

import json
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from advisor.games import GAMES, get_game
from advisor.protocol import DEFAULT_GAME

STATIC = Path(__file__).with_name("static")


def frame(static: str, built: str = "") -> str:
    """``static`` is the address of that folder. ``built`` tells one build of the app from another."""
    templates = Environment(loader=FileSystemLoader(STATIC.with_name("templates")), autoescape=True)
    titles = {name: get_game(name).title for name in sorted(GAMES, key=lambda name: name != DEFAULT_GAME)}
    sheets = sorted(path.name for path in STATIC.glob("css/*.css"))
    return templates.get_template("frame.html").render(
        static=static, built=built, sheets=sheets, titles=json.dumps(titles)
    )
