"""A group's language, as several of its games change it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import pytest

import advisor
from advisor import InputError
from advisor.base.storage import data_folder
from advisor.base.toml_text import parse_toml
from advisor.companion.opening import Request, begin, open_game
from advisor.companion.saved.history import History
from advisor.companion.session import Session
from advisor.games import view_of
from advisor.games.alien_transmission.view.language import language
from advisor.search.budget import Budget

CASES = Path(__file__).with_name("cases")
RELEASED = Path(__file__).parents[2] / "compatibility" / "86f1621" / "alien-transmission" / "friday-group.toml"
ROUND = "receive fish bell; q o; rim fever; q o; q o; q o"


@pytest.fixture
def sit(table):
    """A game after these entries. Calling it makes one more, and returns what was said."""
    with ExitStack() as stack:

        def start(*entries, **keys):
            position = keys.pop("position", None) or table(seat="red", **{"symbols": ["fish", "bell"]} | keys)
            history = begin(position, "reference", None)
            session = stack.enter_context(Session(history, Budget(simulations=1, threads=1, seed=1), "reference"))

            def enter(entry):
                return " ".join(note.text for note in session.submit(entry, session.version).notes)

            enter.session = session
            for entry in entries:
                enter(entry)
            return enter

        yield start


def file(name="friday", suffix=""):
    return data_folder() / "languages" / f"{name}-group.toml{suffix}"


def saved(name="friday", table="language", suffix=""):
    return parse_toml(file(name, suffix).read_text()).get(table, {})


def believed(position, symbol):
    words = view_of(position).findings(position)["language"]
    return next((word["meaning"], word["chance"] > 0.7) for word in words if word["symbol"] == symbol)


def test_an_older_game_leaves_a_newer_ones_meanings_alone(sit):
    older = sit(ROUND, group="friday")
    sit("set language fish = lull", "set language 7 = inner", group="friday")
    for entry in ("undo", "redo", "amend 1 none", ROUND, "set left 9"):
        older(entry)
        assert saved() == {"fish": "lull", "7": "inner"}


def test_an_undone_statement_leaves_the_group_unless_another_game_has_replaced_it(sit):
    older = sit("set language 7 = lull", "set language 8 = inner", "set language 8 = outer", group="friday")
    sit("set language 8 = both", group="friday")
    assert "has both" in older("undo")
    assert "no longer has 7 = lull" in older("undo 2")
    assert saved() == {"8": "both"} and saved(suffix=".bak") == {"7": "lull", "8": "both"}


def test_joining_a_group_merges_both_ways(sit):
    sit("set language fish = pandemic", group="tuesday")
    game = sit("set language 7 = lull", "set group Tuesday", symbols=[])
    assert saved("tuesday") == game.session.position().document()["language"] == {"fish": "pandemic", "7": "lull"}


@pytest.mark.parametrize(("answer", "meaning"), [("keep this", "lull"), ("Keep Saved", "pandemic")])
def test_a_clash_is_asked_about(sit, answer, meaning):
    sit("set language fish = pandemic", "set language bell = outer", group="tuesday")
    game, before = sit("set language fish = lull", "set language 7 = inner"), file("tuesday").read_text()
    with pytest.raises(InputError, match=r"fish = lull.*has pandemic.*Which holds"):
        game("set group tuesday")
    assert file("tuesday").read_text() == before
    game(f"set group tuesday, {answer}")
    merged = {"fish": meaning, "bell": "outer", "7": "inner"}
    assert saved("tuesday") == game.session.position().document()["language"] == merged


def test_other_names_for_the_symbols_are_a_clash_too(sit):
    sit("set language fish = pandemic", group="friday", symbols=["fish", "bell", "star", "moon"])
    game = sit(symbols=["fsh", "star"])
    with pytest.raises(InputError, match="the symbols fsh star"):
        game("set group friday")
    assert "had the symbols fish bell star moon, and now has fsh star 3 moon" in game("set group friday, keep this")
    assert saved(table="symbols")[:4] == ["fsh", "star", "3", "moon"]


def test_a_position_file_adds_to_its_group_and_replaces_nothing(sit):
    sit("set language fish = pandemic", group="friday")
    game = sit(group="friday", language={"fish": "lull", "7": "inner"})
    assert "has pandemic" in game("receive none")
    assert saved() == {"fish": "pandemic", "7": "inner"}
    assert "Kept for the next game" in game("set language fish = lull")  # though this game's table has it already
    assert saved()["fish"] == "lull"


def test_the_latest_statement_holds_in_this_game_and_the_next(sit, table):
    sit("set language fish = pandemic", "set language bell = outer", ROUND, group="friday")
    assert saved() == {"fish": "pandemic", "bell": "outer"}
    second = sit("set language fish = dissent", group="friday")
    for position in (second.session.position(), table(seat="red", group="friday")):
        assert believed(position, "fish") == ("dissent", True)
    assert saved() == {"fish": "dissent", "bell": "outer"}


def test_what_was_inferred_is_kept_apart_and_gives_way(sit, table):
    sit("set group friday", position=advisor.load(CASES / "code-by-count.toml", catalog="reference"))
    assert not saved() and saved(table="learned")
    symbol = next(iter(saved(table="learned"))).split()[0]
    sit(f"set language {symbol} = lull", group="friday", symbols=[])
    assert believed(table(seat="red", group="friday"), symbol) == ("lull", True)


def test_a_statement_that_the_rounds_outweigh_is_said_to_be(sit):
    history = [{"lookout": "yellow", "sent": "fish", "threat": name} for name in ("Rim Fever", "Rim Plague") * 2]
    history += [{"lookout": "blue", "sent": "bell", "threat": name} for name in ("Armada", "Core Riots")]
    game = sit(history=history * 2, deck=28, lookout="yellow")
    assert '"pandemic" likelier' in game("set language fish = lull")
    assert not game("set language fish = pandemic")


def test_a_released_language_opens_whole_and_can_be_restated(sit, table):
    file().parent.mkdir(parents=True)
    shutil.copy(RELEASED, file())
    released = saved()
    assert released.items() >= {"fish": "pandemic", "bell": "outer", "star star": "invasion inner"}.items()
    assert table(group="friday").document()["language"] == released
    game = sit(group="friday", symbols=[])
    assert "Forgotten, since it no longer fits: fish bell" in game("set language fish = dissent")
    for position in (game.session.position(), table(seat="red", group="friday")):
        assert believed(position, "fish") == ("dissent", True)
    assert saved().items() >= {"bell": "outer", "star star": "invasion inner"}.items()


def test_a_meaning_that_names_another_catalogs_card_is_kept(sit):
    game = sit(group="friday")
    file().parent.mkdir(parents=True, exist_ok=True)
    file().write_text('[language]\n9 = "zap"\n')
    game("set language 7 = lull")
    assert saved() == {"7": "lull", "9": "zap"}


def test_games_that_state_meanings_at_once_lose_none(sit):
    games = {symbol: sit(group="friday") for symbol in "3456"}
    with ThreadPoolExecutor(len(games)) as pool:
        list(pool.map(lambda symbol: games[symbol](f"set language {symbol} = lull"), games))
    assert saved().keys() == games.keys()


@pytest.mark.parametrize(
    ("entries", "undo"),
    [
        (["set group friday", "set language fish = dissent"], "undo 2"),
        (["set language fish = dissent", "set group friday, keep this"], "undo"),
        (["set group friday", "set language fish = none", "set group other"], "undo 2"),
        (["set group friday", "set language fish = dissent", "set left 9"], "amend 2 none"),
    ],
)
def test_an_undo_puts_back_what_its_entry_replaced_in_the_file(sit, entries, undo):
    sit("set language fish = pandemic", group="friday")
    game = sit(*entries)
    assert saved().get("fish") != "pandemic"
    assert "Back in the saved language of friday: fish = pandemic" in game(undo)
    assert saved() == {"fish": "pandemic"}
    game("redo" + undo[4:] if undo.startswith("undo") else "undo")
    assert saved().get("fish") != "pandemic"


def test_an_undo_puts_back_what_another_game_had_stated_meanwhile(sit):
    first, second = sit(group="friday"), sit(group="friday")
    first("set language bell = outer")
    second("set language bell = inner")
    with Session(second.session.history, Budget(simulations=1), "reference") as resumed:
        resumed.submit("undo", resumed.version)
    assert saved() == {"bell": "outer"}


def test_amending_a_statement_leaves_a_later_one_standing(sit):
    game = sit("set language fish = lull", "set language fish = dissent", group="friday")
    game("amend 1 set language fish = invasion")
    assert saved() == game.session.position().document()["language"] == {"fish": "dissent"}


def test_the_meaning_that_loses_a_clash_takes_its_phrases_with_it(sit):
    sit(
        "set language fish = pandemic",
        "set language fish bell = pandemic outer",
        "set language 7 = lull",
        group="friday",
    )
    game = sit("set language fish = invasion")
    said = game("set group friday, keep this")
    assert "From the saved language of friday: 7 = lull" in said and "fish bell = pandemic outer" in said
    assert saved() == game.session.position().document()["language"] == {"fish": "invasion", "7": "lull"}


def test_undoing_a_join_takes_back_what_the_game_had_inferred_too(sit):
    sit("set language bell = outer", group="friday")
    before, enter = file().read_text(), sit(ROUND, "set group friday")
    assert saved(table="learned")
    enter("undo")
    assert file().read_text() == before


@pytest.mark.parametrize("asked", [True, False])
def test_a_set_up_tells_its_group_at_once_and_the_next_start_takes_that_group_unless_it_is_a_pipes(asked):
    def set_up(**answers):
        history, _ = open_game(Request(mode="new", game="alien-transmission", catalog="reference"), 1)
        with Session(history, Budget(simulations=1), "reference", optional_questions=asked) as session:
            for key, answer in answers.items():
                session.answer({key: answer}, session.version)
            said = [note.text for note in session.submit("start", session.version).notes]
            if "group" in answers:
                assert saved("fridy", table="symbols")[:2] == ["fish", "crown"]
                session.submit("set group friday", session.version)
        return history.position.notation, said

    set_up(seat="red", group="fridy", symbols="fish crown")
    notation, said = set_up(seat="red")
    assert said == ["As in the last game: group friday."] * asked
    assert (notation.group, notation.names[0]) == (("friday", "fish") if asked else ("", "1"))


def test_amending_a_join_moves_the_later_statements_to_the_right_group(sit):
    sit("set language fish = pandemic", group="friday")
    enter = sit("set group friday", "set language fish = dissent")
    assert "From the saved" not in enter("amend 1 set group monday")
    assert (saved(), saved("monday")) == ({"fish": "pandemic"}, {"fish": "dissent"})
    enter = sit("set group none", "set language bell = outer", "amend 1 none", group="friday")
    assert saved() == {"fish": "pandemic", "bell": "outer"}


def test_a_symbols_meaning_ends_an_earlier_phrase_that_denies_it(sit):
    enter = sit("set language fish bell = pandemic inner", "set language fish = pandemic", group="friday")
    assert "fish bell" in saved()
    assert "Forgotten" in enter("set language bell = outer") and "fish bell" not in saved()
    assert believed(enter.session.history.position, "bell") == ("outer planets", True)


def test_a_meaning_is_amended_under_the_name_that_its_symbol_had_then(sit):
    enter = sit("set language fish = pandemic", "set symbols trout bell", group="friday")
    assert "trout = sabotage" in enter("amend 1 set language fish = sabotage")
    assert saved() == {"trout": "sabotage"}


def test_what_is_kept_goes_by_the_saved_names_of_the_symbols(sit):
    sit("set language fish = pandemic", group="friday")
    enter = sit("set planet 2 fallen", group="friday", symbols=["bell", "fish"])
    assert "friday: bell = invasion" in enter("set language fish = invasion")


def test_an_inferred_phrase_that_is_forgotten_is_named(sit):
    enter = sit(language={"bell": "outer"}, learned={"fish bell": "pandemic outer"})
    assert "fish bell = pandemic outer" in enter("set language bell = inner")


@pytest.mark.parametrize("line", ["none", "set language fish = dissent"])
def test_a_meaning_that_a_join_has_passed_on_is_not_amended_behind_it(sit, line):
    enter = sit("set language fish = pandemic", "set group friday")
    with pytest.raises(InputError, match="passed this game's language on"):
        enter(f"amend 1 {line}")
    assert saved() == {"fish": "pandemic"}


def test_undoing_and_redoing_a_join_leaves_a_later_games_meaning(sit):
    enter = sit("set language fish = pandemic", "set group friday")
    sit("set language fish = dissent", group="friday")
    enter("undo")
    assert saved() == {"fish": "dissent"}
    assert "Both stay so" in enter("redo") and saved() == {"fish": "dissent"}


@pytest.mark.parametrize(("answer", "left"), [("this", {"fish": "purge"}), ("saved", None)])
def test_a_symbol_that_denies_the_groups_phrase_is_a_clash(sit, answer, left):
    sit("set language fish fish = invasion inner", group="friday")
    enter = sit("set language fish = purge")
    with pytest.raises(InputError, match=r"fish = purge.*fish fish = invasion inner.*Which holds"):
        enter("set group friday")
    enter(f"set group friday keep {answer}")  # its comma may be left out
    assert saved() == (left or {"fish fish": "invasion inner"})


@pytest.mark.parametrize("first", ["none", "dissent"])
@pytest.mark.parametrize("taking_back", [["amend 1 none"] * 2, ["amend 1 none", *["undo"] * 3]])
def test_two_statements_taken_back_in_any_order_leave_what_was_before_both(sit, first, taking_back):
    sit("set language fish = pandemic", group="friday")
    sit(f"set language fish = {first}", "set language fish = invasion", *taking_back, group="friday")
    assert saved() == {"fish": "pandemic"}


def test_forgetting_a_symbol_says_what_becomes_of_its_inferred_meaning(sit):
    enter = sit("set language fish bell = pandemic outer", ROUND, group="friday")
    assert "still suggest fish bell = pandemic outer" in enter("set language fish bell = none")
    assert "fish bell" in saved(table="learned")
    assert "still suggest fish bell = pandemic outer" in enter("set language fish = none")
    assert "fish bell" in saved(table="learned")
    assert "no longer has fish bell" in sit(group="friday")("set language fish bell = none")
    assert "fish bell" not in saved(table="learned")


def test_symbols_go_by_number_where_the_two_languages_name_them_differently(sit):
    sit("set language fish = invasion", group="friday")
    enter = sit("set language bell = sabotage", symbols=["bell", "fish"])
    with pytest.raises(InputError, match="This game has 1 = sabotage"):
        enter("set group friday")
    said = enter("set group friday, keep this")
    assert "friday: 1 = sabotage" in said and "no longer has 1 = invasion" in said


@pytest.mark.parametrize("entries", [["amend 1 set language fish = invasion"], ["amend 1 none", "undo"]])
def test_amending_an_older_game_passes_on_nothing_else_of_it(sit, entries):
    older = sit("set language fish = pandemic", "set language bell = outer", "set language 3 = lull", group="friday")
    sit("set language bell = inner", "set language 3 = none", group="friday")
    for entry in entries:
        older(entry)
    assert saved() == {"fish": "invasion" if len(entries) == 1 else "pandemic", "bell": "inner"}


def test_an_older_game_infers_nothing_against_a_later_statement(sit):
    older = sit("set ships red 1", group="friday")
    sit("set language bell = inner", group="friday")
    older(ROUND)
    assert not any("bell" in phrase and "outer" in text for phrase, text in saved(table="learned").items())


def test_an_older_game_infers_nothing_from_a_meaning_that_the_group_has_dropped(sit):
    older = sit("set language fish = pandemic", "set language bell = outer", group="friday")
    sit("set language fish = none", group="friday")
    older(ROUND)
    assert "fish" in older.session.history.now.document["language"]
    assert (saved(), saved(table="learned")) == ({"bell": "outer"}, {})


def test_forgetting_a_symbol_forgets_the_phrases_that_were_inferred_with_it(sit):
    file().parent.mkdir(parents=True)
    file().write_text('symbols = ["fish", "bell"]\n[learned]\n"fish bell" = "pandemic outer"\nbell = "outer"\n')
    enter = sit(group="friday")
    assert "fish bell = pandemic outer" in enter("set language fish = none")
    assert saved(table="learned") == {"bell": "outer"}
    enter("undo")
    assert "fish bell" in saved(table="learned")


@pytest.mark.parametrize("entries", [[], ["receive 5", "undo"]])
def test_a_resumed_game_does_not_pass_its_start_on_again(sit, entries):
    older = sit(*entries, group="friday", language={"fish": "pandemic"})
    assert saved() == {"fish": "pandemic"}
    sit("set language fish = none", group="friday")
    with Session(History.open(older.session.history.log.path), Budget(simulations=1), "reference") as resumed:
        resumed.submit("receive 5", resumed.version)
    assert not saved()


def test_a_join_is_not_amended_into_one_that_reads_back_what_it_passed_on(sit):
    sit("set language fish = pandemic", group="friday")
    enter = sit("set language fish = dissent", "set group friday, keep this")
    with pytest.raises(InputError, match="then join again"):
        enter("amend 2 set group friday, keep saved")
    enter("undo")
    enter("set group friday, keep saved")
    assert saved() == enter.session.position().document()["language"] == {"fish": "pandemic"}


@pytest.mark.parametrize("later", ["none", "dissent"])
def test_a_join_behind_an_amendment_brings_what_it_brought(sit, later):
    sit("set language fish = pandemic", group="friday")
    older = sit("receive 5", "set group friday")
    sit(f"set language fish = {later}", group="friday")
    kept = saved()
    older("amend 1 receive 6")
    assert (older.session.position().document()["language"], saved()) == ({"fish": "pandemic"}, kept)


def test_forgetting_a_symbol_forgets_its_stated_phrases(sit):
    enter = sit("set language fish fish = invasion inner", "set language bell = outer", group="friday")
    assert "fish fish = invasion inner" in enter("set language fish = none")
    assert saved() == enter.session.position().document()["language"] == {"bell": "outer"}


def test_a_stated_phrase_is_not_counted_as_sent(sit):
    position = sit("set language 1 2 = pandemic", "set language 3 4 = pandemic").session.position()
    assert (words := language(position)) and not any(word.sent for word in words)


def test_an_older_game_leaves_what_a_newer_one_has_inferred(sit):
    older = sit("receive fish; q o; rim plague; q o; q o", group="friday")
    sit("receive fish; purge inner; core riots; rally inner; rally inner; rally inner", group="friday")
    learned = saved(table="learned")
    assert "dissent" in learned["fish"]
    for entry in ("q o", "undo"):
        older(entry)
        assert saved(table="learned") == learned


def test_a_later_game_replaces_what_an_earlier_one_has_inferred(sit):
    sit("receive fish; q o; rim plague; q o; q o; q o", group="friday")
    assert "pandemic" in saved(table="learned")["fish"]
    history = [{"lookout": "yellow", "sent": "fish", "threat": "Core Riots", "actions": ["blue rally inner"]}] * 2
    history += [{"lookout": "blue", "sent": "bell", "threat": "Rim Plague"}] * 2
    sit("set group friday", history=history)
    assert "pandemic" not in saved(table="learned").get("fish", "")


@pytest.mark.parametrize("meanings", [["pandemic"], ["none", "pandemic"]])
def test_an_undo_leaves_a_meaning_that_another_game_has_stated_too(sit, meanings):
    older, newer = sit(group="friday"), sit(group="friday")
    older("set language fish = pandemic")
    for meaning in meanings:
        newer(f"set language fish = {meaning}")
    older("undo")
    assert saved() == {"fish": "pandemic"}


@pytest.mark.parametrize("line", ["none", "set language fish = lull", "set language fish bell = lull outer"])
def test_a_statement_behind_an_amendment_keeps_its_place_among_those_of_other_games(sit, line):
    older = sit("set language fish = pandemic", "set language fish = dissent", group="friday")
    newer = sit("set language fish = invasion", group="friday")
    for entry in (f"amend 1 {line}", "undo", "redo"):
        older(entry)
        assert saved() == {"fish": "invasion"}
    newer("undo")
    assert saved() == {"fish": "dissent"}


def test_an_older_game_does_not_bring_back_an_inference_that_the_group_has_forgotten(sit):
    fever = "receive fish; q i; core fever; q i"
    older = sit(fever, group="friday", players=["yellow", "red"])
    sit("set language fish = none", group="friday")
    for entry in ("undo", "redo", "set language fish = dissent", "undo", f"static; transmit none; b o; b o; {fever}"):
        older(entry)
        assert not saved(table="learned")
    with pytest.raises(InputError, match="as it is"):
        older("set group friday")
    assert not saved(table="learned")


@pytest.mark.parametrize("entry", ["undo", "amend 1 receive bell; rally outer; rim plague; rally outer"])
def test_an_older_game_leaves_an_inference_that_a_newer_one_has_confirmed(sit, entry):
    revolt = "receive bell; rally outer; rim revolt; rally outer"
    older, _ = (sit(revolt, group="friday", players=["yellow", "red"]) for _ in range(2))
    older(entry)
    assert saved(table="learned") == {"bell": "dissent"}


def test_an_amendment_tells_only_what_has_changed_in_the_end(sit):
    enter = sit("set symbols fish crwn", group="friday", symbols=[])
    assert "had the symbols fish crwn, and now has fish crown." in enter("amend 1 set symbols fish crown")
    enter = sit("set language fish = lull", "set language fish = dissent", group="friday", symbols=[])
    assert not enter("amend 1 set language fish = invasion")


def test_a_phrase_that_goes_against_its_symbols_meaning_is_said_to(sit):
    enter = sit("set language fish = pandemic")
    assert "goes against" not in enter("set language fish bell = pandemic outer")
    assert "goes against fish = pandemic" in enter("set language fish bell = invasion outer")


def test_an_amendment_to_what_was_before_the_entry_points_to_dropping_it(sit):
    with pytest.raises(InputError, match='"amend 1 none" drops'):
        sit("set ships red 2", "amend 1 set ships red 0")


@pytest.mark.parametrize(
    "entries", [["amend 1 set language fish = lull", "undo"], ["amend 1 none", "undo"], ["undo 2", "redo 2"]]
)
def test_an_entry_that_comes_back_counts_as_said_when_it_was_first_made(sit, entries):
    older = sit("set language fish = pandemic", "set sheet 7", group="friday")
    newer = sit("set language fish = dissent", group="friday")
    assert "no longer has sheet 7" in newer("set sheet 9")
    for entry in entries:
        older(entry)
    assert (saved(), saved(table="sheet")) == ({"fish": "dissent"}, 9)
    newer("undo 2")
    assert (saved(), saved(table="sheet")) == ({"fish": "pandemic"}, 7)


@pytest.mark.parametrize(("meaning", "threat"), [("invasion red", "Red Siege"), ("pandemic red", "Red Blight")])
def test_a_phrase_teaches_only_the_meanings_that_were_stated(sit, meaning, threat):
    enter = sit()
    assert not enter(f"set language fish = {meaning}")
    enter("receive fish")
    position = enter.session.position()
    assert view_of(position).findings(position)["threats"][0]["name"] == threat


def test_an_inference_is_no_surer_in_the_next_game_and_outlasts_a_round_that_proves_nothing(sit):
    two = {"group": "friday", "players": ["yellow", "red"]}
    games = [sit("receive fish; build inner; rim plague; build inner", **two), sit(lookout="red", **two)]
    (_, first), (_, second) = (language(game.session.position())[0].meanings[0] for game in games)
    assert 0.7 < second <= first
    games[1]("rim plague; transmit fish; build inner; build inner")
    assert "pandemic" in saved(table="learned")["fish"]


@pytest.mark.parametrize("group", ["friday", ""])
def test_keeping_the_saved_language_keeps_its_inferences(sit, group):
    older = sit(group=group, players=["yellow", "red"])
    sit("receive fish; rally i; core riots; rally i", group="friday", players=["yellow", "red"])
    older("receive fish; build i; core fever; build i")
    with suppress(InputError):
        older("set group friday, keep saved")
    assert saved(table="learned") == {"fish": "dissent"}


@pytest.mark.parametrize("entries", [["set group friday"], ["set group none", "set group friday"]])
def test_joining_again_does_not_count_the_games_own_rounds_twice(sit, entries):
    enter = sit("receive fish; build i; core fever; build i", group="friday", players=["yellow", "red"])
    before = language(enter.session.position())
    for entry in entries:
        with suppress(InputError):
            enter(entry)
    assert language(enter.session.position()) == before
    enter("amend 1 receive bell; build i; core riots; build i")
    assert "fish" not in saved(table="learned")


def test_the_round_that_ends_a_game_teaches_its_group_too(sit):
    enter = sit("set left 1", ROUND, group="friday")
    assert enter.session.position().result == "won" and saved(table="learned")


@pytest.mark.parametrize(("later", "returns"), [("bell = none", False), ("bell = inner", False), ("7 = lull", True)])
def test_an_undo_brings_back_no_phrase_that_a_later_statement_has_ruled_out(sit, later, returns):
    meanings = ("bell = outer", "fish bell = pandemic outer", "fish = dissent")
    older = sit(*(f"set language {each}" for each in meanings), group="friday")
    sit(f"set language {later}", group="friday")
    older("undo")
    assert ("fish bell" in saved()) == returns


def test_a_game_that_starts_with_more_names_adds_them_to_its_group(sit):
    for names in (["fish", "bell"], ["fish", "bell", "sun"], ["fish"]):
        sit(group="friday", symbols=names)
    assert saved(table="symbols")[:4] == ["fish", "bell", "sun", "4"]


@pytest.mark.parametrize("statement", ["bell = none", "fish = pandemic"])
def test_a_statement_that_changes_only_the_group_is_an_entry_and_can_be_undone(sit, statement):
    older = sit("set language fish = pandemic", group="friday")
    sit("set language bell = outer", "set language fish = dissent", group="friday")
    kept = saved()
    older(f"set language {statement}")
    assert saved() != kept and len(History.open(older.session.history.log.path).timeline) == 3
    older("undo")
    assert saved() == kept


def test_a_meaning_that_is_stated_again_ends_the_phrases_that_deny_it(sit):
    again = "set language fish = pandemic"
    enter = sit(again, "set language fish bell = invasion outer", again, group="friday")
    assert saved() == enter.session.position().document()["language"] == {"fish": "pandemic"}


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.long
def test_after_any_entries_the_group_has_what_its_game_says_and_what_a_later_game_has_said_of_other_symbols(sit, seed):
    choose = Random(seed).choice
    sit("set language fish = pandemic", "set language 4 = lull", group="friday")
    enter = sit("set language 4 = sabotage", "set language bell = outer", group="friday")
    sit("set language 4 = invasion", group="friday")
    for _ in range(25):
        word = choose(["fish", "bell", "3", "fish bell", "bell 3"])
        statement = f"set language {word} = {choose(['dissent', 'lull', 'inner', 'lull outer', 'none'])}"
        entries = len(enter.session.history.timeline) - 1
        amend = f"amend {choose(range(2, max(3, entries + 1)))} {choose([statement, 'none'])}"
        with suppress(InputError):
            enter(choose([statement, statement, amend, amend, "redo", *["undo"] * (entries > 2)]))
        assert saved() == enter.session.history.now.document["language"] | {"4": "invasion"}


@pytest.mark.parametrize("seed", range(8))
def test_of_several_games_statements_the_latest_that_is_not_undone_holds(sit, seed):
    choose, games, standing = Random(seed).choice, [sit(group="friday") for _ in range(3)], []
    for _ in range(25):
        enter, symbol, meaning = choose(games), choose(["fish", "bell"]), choose(["dissent", "lull", "none"])
        entries = len(enter.session.history.timeline)
        if entries > 1 and choose([True, False]):
            enter("undo")
            standing.remove(next(each for each in standing if each[0] == (enter, entries)))
        else:
            with suppress(InputError):
                enter(f"set language {symbol} = {meaning}")
                is_entry = len(enter.session.history.timeline) > entries
                standing.append((is_entry and (enter, entries + 1), symbol, meaning))
        latest = {symbol: meaning for _, symbol, meaning in standing}
        assert saved() == {symbol: meaning for symbol, meaning in latest.items() if meaning != "none"}
