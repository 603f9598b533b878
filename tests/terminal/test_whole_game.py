"""A whole game through a pseudo-terminal of 80 by 24, against a table that holds the real cards and pieces."""

import os
import re
import signal
import sys
from collections import Counter
from statistics import median

import pytest

import advisor
from advisor.companion.review.grading import grade
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.games.dangerous_planet.game import DangerousPlanet
from advisor.search.budget import Budget
from tests.terminal.invented_box import invented_box

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

SEED = 5
CREW = ["Admiral", "Science Officer", "Tactical Officer", "Soldier"]
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
PROMPT_STARTS, PROMPT_DRAWN = "\x1b[?2004h", "\x1b[?25h"


class Player:
    """Sits at the terminal, and counts every key."""

    def __init__(self, root):
        self.root = root
        self.keys = 0
        self.screens = []

    def launch(self):
        program = "import sys; from advisor.cli import main; sys.exit(main())"
        options = ["--simulations", "100", "--threads", "1", "--seed", "1"]
        plain = {"TERM": "xterm", "NO_COLOR": "1", "PYTHONIOENCODING": "ascii", "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.child = pexpect.spawn(
            sys.executable,
            ["-c", program, "play", *options],
            cwd=self.root,
            env=os.environ | plain,
            dimensions=(24, 80),
            encoding="ascii",
            timeout=120,
        )
        self.child.delaybeforesend = None
        return self._wait(echoed=0)

    def type(self, line):
        self.keys += len(line) + 1
        self.child.send(line + "\r")
        return self._wait(echoed=1)

    def _wait(self, echoed):
        """What was printed up to the next prompt, after the lines that echo the typing."""
        left = self.child.expect_exact([PROMPT_STARTS, pexpect.EOF])
        lines = [line.rpartition("\r")[2] for line in re.split("\r+\n", ESCAPES.sub("", self.child.before))]
        self.screens.append([line.rstrip() for line in lines[echoed:] if "Thinking" not in line])
        if not left:
            self.child.expect_exact(PROMPT_DRAWN)
            self.prompt = ESCAPES.sub("", self.child.before).strip("\b \r\n")
        return "\n".join(self.screens[-1])


class Table:
    """The real game, with its own decks. The pieces are moved as the screen says."""

    def __init__(self):
        catalog, self.typing = invented_box()
        self.position = DangerousPlanet().new(seed=SEED, crew=CREW, setup=True, catalog=catalog)
        self.unnamed = list(self.position.document()["alerts"]["face_up"])

    def turn_card(self, verb):
        """The short form of the card that is asked for."""
        if verb == "alert" and self.unnamed:
            return self.typing[f"alert {self.unnamed.pop(0)}"]
        position = self.position
        step = position.step(position.engine.deal(position.state, SEED))
        assert step.split()[0] == verb
        self.position = position.apply(step)
        if verb == "unlock":
            return next(card.value.text for card in position.scenario.relics if step == f"unlock {card.name}")
        return step.split()[1][0] if verb == "skill" else self.typing.get(step) or self.typing[f"{step}, no override"]

    def follow(self, screen):
        entry = re.search(r"^\[\d+\] (.*(?:\n {4,}\S.*)*)", screen, re.MULTILINE)[1]
        self.position = advisor.apply(self.position, " ".join(entry.split()))


def set_up(player, table):
    document = table.position.document()

    def letters(skills):
        return "".join(skill[0] for skill in skills)

    # The layout's three trunks and their branches, under the letters that this table has.
    forks = {each["from"][0]: nest for nest, each in document["tunnels"].items() if isinstance(each, dict)}
    nests = "".join(trunk + branch for trunk, branch in forks.items()).lower()
    for answer in ("", "adm sci tac sold", "", "", nests, letters(document["skills"]["face_up"])):
        player.type(answer)
    for member in document["crew"]:
        player.type(letters(member["hand"]))
        screen = player.type(member["tools"][0][:3])
    assert "A move is 2 spaces." in screen
    assert "Admiral: The Computers give 1 more Skill." in screen
    player.type("yes")


def answer(player, table):
    """Follows the advice, or reads a card off the table."""
    for word, verb in (("Alert", "alert"), ("Skill", "skill"), ("Tile", "tile"), ("Relic", "unlock")):
        if word in player.prompt:
            return player.type(table.turn_card(verb))
    assert player.prompt == ">"
    screen = player.type("")
    if re.search(r"^\[\d+\] ", screen, re.MULTILINE):  # else it showed a plan that had been waiting for room
        table.follow(screen)
    return screen


def visible(position):
    """What can be seen on the table, in terms that do not depend on the catalog."""
    document = position.document()
    shown = {key: document[key] for key in ("turn", "shuttle", "bugs", "artifacts", "devices", "crew", "skills")}
    return shown | {"left": document["alerts"]["left"], "revealed": document["tunnels"]["revealed"]}


@pytest.mark.long
def test_a_whole_game(pytestconfig, tmp_path, home):
    player, table = Player(pytestconfig.rootpath), Table()
    keys = Counter()  # by turn, with the set-up as turn 0
    mishaps = ["typo", "undo", "slip", "amend", "kill"]

    def agrees():
        player.type(f"export {(path := tmp_path / f'{len(player.screens)}.toml')}")
        return visible(advisor.load(path)) == visible(table.position)

    try:
        player.launch()
        set_up(player, table)
        keys[0], turn = player.keys, 0
        while table.position.result == "playing":
            due = mishaps[0] if mishaps and turn >= 2 else None
            if due == "typo" and player.prompt == ">":
                assert "Nearest legal steps" in " ".join(player.type("teleprot a1n").split())
                assert agrees()
            elif due == "undo" and player.prompt == ">":
                player.type("set hull 1")
                assert not agrees()
                player.type("undo")
                assert agrees()
            elif due == "slip" and player.prompt.startswith("New face-up Alert"):
                right = table.turn_card("alert")
                slip = re.search(r"\[(\d+)\]", player.type("9a"))[1]
                slipped_at = len(player.screens)
            elif due == "amend" and player.prompt == ">" and len(player.screens) > slipped_at:
                assert re.search(r"Replayed [1-9]", player.type(f"amend {slip} {right}"))
            elif due == "kill" and player.prompt == ">":
                player.child.kill(signal.SIGKILL)
                player.child.wait()
                assert f"turn {turn}: Admiral, Science Officer" in " ".join(player.launch().split())
                player.type("")
                assert agrees()
            else:
                before = player.keys
                screen = answer(player, table)
                assert "Not entered" not in screen
                assert len(player.screens[-1]) < 24 or "The game is" in screen
                keys[turn] += player.keys - before
                turn = int((re.findall(r"== Turn (\d+)", screen) or [turn])[-1])
                continue
            mishaps.pop(0)
            turn = int((re.findall(r"== Turn (\d+)", "\n".join(player.screens[-1])) or [turn])[-1])

        assert f"The game is {table.position.result}" in screen
        assert "of this game that it lacks" in screen
        assert "Added" in player.type("all")
        assert agrees()
        assert "Saved in" in player.type("quit")
        assert player.child.wait() == 0
    finally:
        player.child.close(force=True)

    assert not mishaps
    assert not [line for screen in player.screens for line in screen if len(line) > 80 and str(tmp_path) not in line]
    set_up_keys, turns = keys.pop(0), list(keys.values())
    print(f"set-up {set_up_keys} keys; {len(turns)} turns, median {median(turns)}, most {max(turns)}")
    assert set_up_keys <= 250
    assert median(turns) <= 25
    assert "bugs 9" not in (home / "catalogs" / "dangerous-planet.toml").read_text()
    assert not grade(History.open(last_game()), Budget(simulations=10, threads=1, seed=1)).mistakes
