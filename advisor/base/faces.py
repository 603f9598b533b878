"""A message's way on differs by face: a player at the page has no prompt at which to type a command."""

from contextvars import ContextVar

ON_PAGE = ContextVar("on the page", default=False)  # true while a page's request is answered


def worded(at_prompt: str, on_page: str = "") -> str:
    return on_page if ON_PAGE.get() else at_prompt
