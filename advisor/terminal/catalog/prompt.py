"""A walk at the keyboard, with completion. Each answer is saved as it is given."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from rich.text import Text

from advisor.base.errors import InputError
from advisor.cards.box import Box
from advisor.cards.walk import DONE, OK, UNDO, Walk
from advisor.games.owners_catalog import OwnersCatalog
from advisor.terminal.catalog import report

MEND, AGAIN = "Mend the line, or clear it with Ctrl-C.", "The Up key brings the line back."
AS_PRINTED = 'Type each card as it is printed, with its name first: "Name: its text".\n'
DECK_HELP = f'One card a line: TEXT or NAME = TEXT, with x2 for two copies. Tab completes.\n"{UNDO}" takes one back'
VALUE_HELP = f'Type the real value, "{OK}" if the one shown is right, or nothing to skip it.\n"{UNDO}" goes back'


class PhraseCompleter(Completer):
    """Completes the phrase under the cursor, and keeps the number that was typed in it."""

    def __init__(self, phrases: Sequence[str]) -> None:
        self.phrases = phrases

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        typed = re.split(r"[,;:=/]", document.text_before_cursor)[-1].lstrip()
        if not typed and not complete_event.completion_requested:
            return
        number = re.search(r"([+-]?)([0-9]+)", typed)
        offers = self.phrases
        if number:
            offers = [re.sub(rf"{'[+]' * bool(number[1])}[0-9]+", number[0], offer, count=1) for offer in offers]
        for offer in dict.fromkeys(offers):
            if offer.casefold().startswith(typed.casefold()):
                yield Completion(offer, -len(typed))


def converse(
    owner: OwnersCatalog, box: Box, walk: Walk, say: Callable[[Text], None], session: PromptSession[str]
) -> Box:
    """Asks until the walk is over or the owner leaves it."""
    help_text = DECK_HELP if walk.questions[0].key in box.decks else VALUE_HELP
    if help_text == DECK_HELP and box.words(walk.questions[0]):
        help_text = AS_PRINTED + help_text.replace(": TEXT or NAME = TEXT", "")
    say(Text(f'{help_text}, and "{DONE}" or Ctrl-D stops. Each answer is saved at once.', style="dim"))
    retry, pasted = Document(), list[str]()
    while question := walk.question(box):
        completer = PhraseCompleter(box.completions(question.key))
        try:
            if retry.text or not pasted:  # several lines may be pasted at once
                typed = session.prompt(walk.prompt(box, question), completer=completer, default=retry)
                pasted[:0] = typed.splitlines() or [""]
            line = pasted.pop(0)
        except EOFError:
            break
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                break
            retry = Document()
            continue
        place, retry = walk.place, Document()
        try:
            before, box = owner.edit(partial(walk.answer, line=line))
        except InputError as error:
            retry = Document(*box.reading(question.key, line).retry)
            say(Text(f"{error}\nNot entered. {MEND if retry.text else AGAIN}", style="red"))
            walk.place = place
            continue
        if before is not box:
            say(report.change(before, box, walk.typed[-1:]))
    return box
