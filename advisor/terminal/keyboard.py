"""Where entries come from: a player at a terminal, or a pipe."""

import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedReader
from typing import Protocol, cast

from advisor.base.errors import Fault, InputError
from advisor.base.printing import harmless

MAX_LINE = 1 << 20  # bytes. Up to this, a line that is too long for an entry is only refused
_CHUNK = 1 << 16
QUIT = ("quit", "q", "exit")


class Keyboard(Protocol):
    @property
    def interactive(self) -> bool:
        """Whether someone is there to answer optional questions."""

    def read(self, prompt: str, completions: Sequence[str] = (), status: Callable[[], str] | None = None) -> str:
        """The next line, stripped. Raises ``EOFError`` when there are no more."""

    def peek(self) -> str | None:
        """The next line, if it has arrived already."""

    def offer(self, line: str, cursor: int) -> None:
        """Starts the next line with this text, for the player to mend."""

    def forget(self) -> None:
        """Puts the earlier lines out of the arrow keys' reach."""


class Pipe:
    """Standard input. Each line is echoed after its prompt, so that the output reads like a game at the terminal."""

    interactive = False

    def __init__(self) -> None:
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self.overrun = False  # a line went on past the limit, which ended the input

    def read(self, prompt: str, completions: Sequence[str] = (), status: Callable[[], str] | None = None) -> str:
        while not self._lines:
            self.overrun = len(self._partial) > MAX_LINE
            chunk = b"" if self.overrun else cast(BufferedReader, sys.stdin.buffer).read1(_CHUNK)
            if self.overrun or not (chunk or self._partial):
                raise EOFError
            *whole, self._partial = (self._partial + (chunk or b"\n")).split(b"\n")
            self._lines += whole
        line = _decode(self._lines.popleft())
        print(harmless(prompt) + "".join(filter(str.isprintable, line[:200])), flush=True)
        return line

    def peek(self) -> str | None:
        return _decode(self._lines[0]) if self._lines else None

    def forget(self) -> None:
        pass

    def offer(self, line: str, cursor: int) -> None:
        pass

    def put_back(self, line: str) -> None:
        self._lines.appendleft(line.encode())


def _decode(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").strip()


@contextmanager
def open_keyboard() -> Iterator[Keyboard]:
    """Raises ``InputError`` at the end if a pipe was not read to its own, since its line might never have ended."""
    if sys.stdin.isatty():
        from advisor.terminal.prompt import Terminal

        yield Terminal()
        return
    yield (pipe := Pipe())
    if pipe.overrun:
        raise InputError(Fault("standard input", f"a line is longer than {MAX_LINE >> 20} MB, so no more was read"))
