"""Draws ``docs/pictures/play.svg`` from a turn of ``advisor play``. Run it when the output or the weights change."""

import io
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text

from advisor.companion.opening import Request
from advisor.search.budget import Budget
from advisor.terminal.opening import play
from advisor.terminal.screen import Screen

DOCS = Path(__file__).parent
POSITION = DOCS.parent / "positions" / "dangerous-planet" / "middle-two-fronts.toml"
EFFORT = Budget(simulations=20_000, threads=1, seed=1)
CARDS = {"Alert": "3d", "Tile": "1af", "Skill": "s", "Relic": "move +1"}  # what the table shows, when asked

# Rich's own template loads a font from the web.
SVG = """<svg width="640" viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg">
<style>
.{unique_id}-matrix {{ font-family: Menlo, Consolas, "DejaVu Sans Mono", monospace; font-size: {char_height}px }}
.{unique_id}-title {{ font: bold 18px sans-serif }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">{backgrounds}<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


class Player:
    """A keyboard that follows the advice for one turn, and then takes the picture."""

    interactive = True

    def __init__(self, console: Console) -> None:
        self.console = console
        self.svg = ""

    def read(self, prompt: str, completions: Sequence[str] = (), status: Callable[[], str] | None = None) -> str:
        line = next((card for kind, card in CARDS.items() if kind in prompt), "ok")
        self.console.print(Text.assemble((prompt, "bold"), (line, "bold green")))
        if "Totals:" in self.console.export_text(clear=False):
            self.svg = self.console.export_svg(title="advisor play", theme=MONOKAI, code_format=SVG)
            raise EOFError
        return line

    def peek(self) -> None:
        return None


class FromTheTable(Screen):
    """Starts the picture at the drawing of the table."""

    def path(self, lead: str, path: object) -> None:
        pass


def picture(effort: Budget = EFFORT) -> str:
    console = Console(file=io.StringIO(), width=80, record=True, markup=False, emoji=False, highlight=False)
    player = Player(console)
    play(Request(str(POSITION), catalog="reference"), effort, player, FromTheTable(console, lambda *_: nullcontext()))
    return player.svg


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["ADVISOR_HOME"]:
        (DOCS / "pictures/play.svg").write_text(picture(), encoding="utf-8")
