"""Learning a table's language, stating it, and keeping it."""

from pathlib import Path
from random import Random

import pytest

import advisor
from advisor import InputError
from advisor.companion.saved.history import History
from advisor.companion.saved.log import last_game
from advisor.games import view_of
from advisor.games.alien_transmission.scripted import KINDS, Code, meaning
from advisor.games.alien_transmission.view.language import language

CASES = Path(__file__).with_name("cases")
NAMES = "fish, crown, star, moon, key, bell"
LESSONS = (
    *("Core Riots", "Rim Plague", "Armada", "Core Sleepers", "Spores", "Static", "Rim Meltdown", "Rim Revolt"),
    *("Deep Strike", "Changelings", "Core Fever", "Rim Sleepers", "Core Meltdown", "Raiders", "Dock Fires", "Mutiny"),
)


def chance(position, *wanted):
    """Of a family, or of a family and a place."""
    threats = view_of(position).forecast(position).keys
    return sum(each["chance"] for each in threats if meaning(each["text"])[: len(wanted)] == wanted)


def meanings(position):
    return {word.symbol: word.meanings[0][0] for word in language(position)}


def first_step(position):
    return advisor.advise(position, simulations=20, threads=1, seed=1).best.steps[0]


def rounds(lookout, sent, threat, times=1, answer=None):
    actions = [f"{colour} {answer}" for colour in ("blue", "green") if answer]
    return [{"lookout": lookout, "sent": sent, "threat": threat, "actions": actions}] * times


def codes():
    """One of each spelling."""
    found = {code.name: code for kind in KINDS for seed in range(12) for code in [Code(kind, Random(seed))]}
    return [pytest.param(code, id=name) for name, code in found.items()]


@pytest.fixture
def taught(table):
    def position(code, **keys):
        texts = {card.name: card.text for card in table().rules.threat_cards}
        history = [rounds("yellow", spelled(code, meaning(texts[name])), name)[0] for name in LESSONS]
        return table(seat="red", deck=28, history=history, **keys)

    return position


def spelled(code, meant):
    return ", ".join(map(str, code.messages[meant]))


@pytest.mark.parametrize("code", codes())
def test_a_code_is_read_and_spoken_after_sixteen_rounds(taught, code):
    message = spelled(code, ("pandemic", "outer"))
    assert chance(taught(code, round={"sent": message}), "pandemic", "outer") > 0.85
    assert first_step(taught(code, lookout="red", round={"threats": ["Rim Fever"]})) == f"transmit {message}"


@pytest.mark.parametrize("code", codes())
def test_a_message_that_was_never_sent_is_put_together_from_its_parts(taught, code):
    step = first_step(taught(code, lookout="red", round={"threats": ["General Strike"]}))
    assert step == f"transmit {spelled(code, ('dissent', 'both'))}"


def test_a_code_by_count_is_read_and_shown():
    position = advisor.load(CASES / "code-by-count.toml", catalog="reference")
    assert chance(position, "pandemic", "outer") > 0.9
    assert meanings(position).items() >= {"fish": "pandemic", "a symbol twice": "outer planets"}.items()


def test_a_symbol_may_say_what_to_do(table):
    threats = ("Core Sleepers", "Rim Meltdown", "Rim Sleepers", "Core Meltdown")
    history = [past for name in threats for past in rounds("yellow", "fish", name) + rounds("yellow", "star", "Armada")]
    position = table(seat="red", symbols=NAMES, history=history, round={"sent": "fish"})
    assert meanings(position)["fish"] == "play Purge"
    assert min(chance(position, "infiltration"), chance(position, "sabotage")) > 0.3


def test_the_advisors_own_failed_message_is_not_repeated():
    position = advisor.load(CASES / "self-taught.toml", catalog="reference")
    assert first_step(position) == "transmit key, bell"
    assert (meanings(position)["fish"], meanings(position)["crown"]) == ("pandemic", "dissent")


def test_own_messages_prove_nothing_but_the_answers_to_them_do(table):
    def seen(answer):
        return table(seat="red", symbols=NAMES, history=rounds("red", "fish, bell", "Armada", 3, answer))

    assert set(meanings(seen(None)).values()) == {"nothing steady"}
    assert "invasion" not in meanings(seen("build inner")).values()
    assert meanings(seen("patrol outer"))["fish"] == "invasion"
    assert meanings(seen("rally outer"))["fish"] == "dissent"


def test_the_advisors_own_actions_prove_nothing(table):
    def heard(action):
        history = [{"lookout": "yellow", "sent": "1, 2", "threat": "Armada", "actions": [f"red {action} outer"]}]
        return chance(table(seat="red", history=history, lookout="blue", round={"sent": "1, 2"}), "invasion")

    assert heard("patrol") == heard("rally")


@pytest.mark.parametrize(
    ("stated", "sent", "wanted"),
    [
        ({"fish": "Pandemic", "bell": "outer"}, "bell fish", ("pandemic", "outer")),
        ({"fish": "rally"}, "fish", ("dissent",)),
        ({"fish fish": "invasion, inner planets", "fish": "outer invasion"}, "fish fish", ("invasion", "inner")),
    ],
)
def test_a_stated_meaning_is_strong_evidence_and_is_kept_in_the_file(table, stated, sent, wanted):
    position = table(seat="red", symbols=NAMES, language=stated, round={"sent": sent})
    assert chance(position, *wanted) > 0.7
    assert advisor.loads(position.text(), catalog="reference").state == position.state


def test_the_lookout_speaks_what_is_stated_until_the_rounds_outweigh_it(table):
    keys = {"seat": "red", "symbols": NAMES, "language": {"moon": "pandemic", "bell": "outer"}, "lookout": "red"}
    assert first_step(table(**keys, round={"threats": ["Rim Plague"]})) == "transmit moon, bell"
    after = [meanings(table(**keys, history=rounds("blue", "moon", "Core Riots", n)))["moon"] for n in (1, 3)]
    assert after == ["pandemic", "dissent"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"language": {"fsh": "pandemic"}}, 'language.fsh: unknown symbol "fsh"; the nearest is "fish"'),
        ({"language": {"fish": "pandemik"}}, 'nearest is "pandemic"'),
        ({"language": {"fish": "inner outer"}}, "one of each"),
        ({"language": {"fish": 3}}, "in quotes"),
        ({"language": {"fish": "lull", "1": "inner"}}, "given twice"),
        ({"language": {"fish to red": "lull"}}, "needs a symbol"),
        ({"group": "../up"}, "letters, digits and spaces"),
    ],
)
def test_a_bad_statement_names_its_fault(table, keys, message):
    with pytest.raises(InputError, match=message):
        table(seat="red", symbols=NAMES, **keys)


def test_a_groups_language_is_kept_for_its_next_game(run, table, tmp_path):
    lines = "set group Friday Club\nset language key = sabotage\nq o; rim fever; q o; q o; q o\n"
    status, text = run("play", CASES / "code-by-count.toml", "--catalog", "reference", "--simulations", 1, typed=lines)
    assert status == 0 and "Not entered" not in text
    typed = "seat blue\ngroup friday-club\nstar star star\n"
    assert run("play", "--new", "--game", "alien-transmission", "--simulations", 1, typed=typed)[0] == 0
    position = History.open(last_game()).position
    assert not position.snapshot.history and chance(position, "infiltration", "both") > 0.8
    (kept := tmp_path / "home" / "languages" / "friday-club-group.toml").write_text("[language]\n1 = 'plague'")
    assert History.open(last_game()).position.state == position.state
    with pytest.raises(InputError, match=f"{kept.name}.*unknown meaning"):
        table(group="Friday Club")
