import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from advisor.terminal.prompt import EntryCompleter, Terminal


@pytest.mark.parametrize(
    ("typed", "offers"),
    [("te", ["teleport"]), ("kill; TELEPORT so", ["Soldier"]), ("move ", ["A1n", "A1f"]), ("t sol c", ["C2f"])],
)
def test_completion_goes_word_by_word(typed, offers):
    completer = EntryCompleter(["move A1n", "move A1f", "teleport Soldier C2f", "kill"])
    assert [each.text for each in completer.get_completions(Document(typed), CompleteEvent())] == offers


def test_ctrl_c_clears_a_line_and_then_leaves():
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        terminal = Terminal()
        keys.send_text("oops\x03kill\r\x03")
        assert terminal.read("> ") == "kill"
        with pytest.raises(EOFError):
            terminal.read("> ")
