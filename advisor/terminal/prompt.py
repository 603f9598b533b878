"""The prompt at a terminal, with history and completion."""

import re
from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style


class EntryCompleter(Completer):
    """Offers the next word of the phrases that start as typed; failing that, any of their words."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self._phrases = [phrase.split() for phrase in phrases]

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        *before, typed = re.split(r"\s+", re.split("[;,]", document.text_before_cursor)[-1].lstrip().casefold())
        place = len(before)
        following = [words[place] for words in self._phrases if [w.casefold() for w in words[:-1][:place]] == before]
        for word in dict.fromkeys(following or (word for words in self._phrases for word in words)):
            if word.casefold().startswith(typed):
                yield Completion(word, -len(typed))


class Terminal:
    """Implements ``Keyboard``. Ctrl-C clears the line, and on an empty line leaves as Ctrl-D does."""

    interactive = True

    def __init__(self) -> None:
        self.forget()

    def offer(self, line: str, cursor: int) -> None:
        self._offered = Document(line, cursor)

    def forget(self) -> None:
        self._offered = Document()
        self._session: PromptSession[str] = PromptSession(
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
            refresh_interval=1,
            style=Style.from_dict({"prompt": "bold", "bottom-toolbar": "noreverse italic"}),
        )

    def read(self, prompt: str, completions: Sequence[str] = (), status: Callable[[], str] | None = None) -> str:
        self._session.bottom_toolbar = status
        while True:
            offered, self._offered = self._offered, Document()
            try:
                return self._session.prompt(prompt, completer=EntryCompleter(completions), default=offered).strip()
            except KeyboardInterrupt:
                if not self._session.default_buffer.text:
                    raise EOFError from None

    def peek(self) -> str | None:
        return None
