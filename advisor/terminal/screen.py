"""The companion's side of the conversation. Strings are always text, never markup."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from rich.console import Console, RenderableType
from rich.text import Text

from advisor.base.errors import InputError
from advisor.text.layout import WIDTH, page

Progress = Callable[[str, str], AbstractContextManager[Callable[[float], None] | None]]  # takes a label and a hint


@dataclass(frozen=True)
class Screen:
    console: Console
    progress: Progress

    def show(self, *parts: RenderableType | None) -> None:
        self.console.print(page(part for part in parts if part is not None))

    def say(self, text: str, style: str = "") -> None:
        self.show(Text(text, style))

    def wipe(self) -> None:
        """Clears the terminal, and what has scrolled off it."""
        self.console.clear()
        if self.console.is_terminal and not self.console.legacy_windows:
            self.console.file.write("\x1b[3J")

    def path(self, lead: str, path: object) -> None:
        """On one line, however long, so that it can be copied."""
        self.console.print(Text(f"{lead} {path}"), soft_wrap=True)

    def rule(self, title: str) -> Text:
        return Text("\n" + f"== {title} ".ljust(min(WIDTH, self.console.width) - 1, "=").rstrip(), "bold")

    def fits(self, parts: Sequence[RenderableType]) -> bool:
        """Whether they can be seen together, above the prompt and its status line."""
        return len(self.console.render_lines(page(parts), pad=False)) + 2 <= self.console.height

    def refuse(self, error: InputError, way_on: str = "") -> None:
        text = str(error)
        self.show(Text(f"Not entered: {text}{'' if text.endswith(('.', '?')) else '.'}", "red"))
        if way_on:
            self.say(way_on, "dim")
