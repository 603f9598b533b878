import re

import pytest

import advisor
from advisor.companion.saved.log import last_game, saved_games


@pytest.mark.parametrize("entry", ["", "ok", " OK "])
def test_enter_plays_the_plan_that_was_shown_unasked(sit, entry):
    sitting = sit(entry)
    played = sitting.history.now.entry
    assert played.followed
    assert len(played.lines) > 1
    shown = sitting.out.split("\n> ")[0].split("Plan: ")[1]
    assert all(re.search(rf"^ {at}\. .* {step} *$", shown, re.MULTILINE) for at, step in enumerate(played.lines, 1))


def test_ok_with_a_number_leaves_the_rest_of_the_plan(sit):
    whole = sit("ok", name="puzzle-last-hull-soldier").history.now.entry.lines
    sitting = sit("ok 1", "ok", name="puzzle-last-hull-soldier")
    assert [moment.entry.lines for moment in sitting.history.timeline[1:]] == [whole[:1], whole[1:]]


def test_it_asks_for_a_tile_and_never_turns_one_itself(sit, start):
    sitting = sit("move A4n", "ok", "", "?", "draw")
    assert "Tile A4> " in sitting.out
    assert sitting.position == start.apply("move A4n")
    for answer in ("2an", "tile artifacts 2 near", "art 2 near"):
        assert sit("move A4n", answer).position == start.apply("move A4n", "tile artifacts 2 near")


def test_a_player_is_asked_for_new_face_up_cards_and_may_not_know(sit, start):
    steps = "teleport E1f; kill; end; accept"
    assert "face-up" not in sit(steps).out.split("[1]")[1].split("== Turn")[0]
    assert sit("", steps, "3a", typed=True).position == advisor.apply(start, steps, "alert bugs 3 nest A")
    unknown = sit("", steps, "?", "teleport A1n", typed=True)
    assert unknown.out.count("New face-up Alert (orange)> ") == 1
    assert unknown.position == advisor.apply(start, steps, "teleport A1n")


def test_end_prints_the_checklist_the_verdict_and_the_totals(sit):
    text = sit("set hand sol ccc", "teleport E1f; kill; end", "ok").text
    order = ["Devices: Zapper: kill 2 Bugs at C3f", "Bugs: ", '"4 Bugs to Nest C"', "> ok", "Totals: ", "== Turn 2"]
    assert re.search(".*".join(map(re.escape, order)), text)
    assert re.search(
        r'(Override "[^"]*": spend 2 Command|Accept "[^"]*")\. Wins .?\d+%; (accept|override) .?\d+%.*Totals.*> ok',
        text,
    )


@pytest.mark.parametrize(
    ("typo", "help"),
    [
        ("teleprot E1f", '"teleport E1f"'),
        ("move A6f", "Nearest legal steps"),
        ("teleport E1f; kil", '"kill"'),
        ("udno", 'Did you mean "undo"'),
        ("set bgus A1n 1", '"bugs"'),
        ("[/b] [yellow]", '"[/b]"'),
        ("x" * 3000, "at most"),
        (b"\xff\x00\x1b[2J\n", "unknown step"),
    ],
)
def test_a_typo_changes_nothing(sit, start, typo, help):
    sitting = sit(typo)
    assert sitting.status == 0
    assert help in sitting.text.split("Not entered")[1]
    assert "\x1b" not in sitting.out
    assert len(sitting.history.timeline) == 1


def test_piped_entries_may_come_from_any_editor(sit, start):
    sitting = sit(b"\xef\xbb\xbf Teleport  e1F \r\n# a note\r\nKILL")
    assert sitting.position == start.apply("teleport E1f", "kill")


def test_nothing_after_quit_is_played(sit, start):
    assert sit("quit", "teleport E1f").position == start


def test_an_amendment_replays_the_later_entries_and_can_be_undone(sit, play, start):
    later = ("teleport E1f; kill", "set swarm 1", "end; accept")
    slipped = sit("move A4n", "1bf", *later).position
    amended = play("amend 2 2af").position
    assert amended == sit("move A4n", "2af", *later).position != slipped
    assert play("undo", arguments=[saved_games()[1]]).position == slipped


def test_an_amendment_may_drop_an_entry_but_not_break_a_later_one(sit, play, start):
    sit("move A3n", "teleport E1f", "kill")
    refused = play("amend 2 teleport E1n")
    assert 'entry 3, "kill", would no longer fit' in refused.text
    assert play("amend 1 none").position == start.apply("teleport E1f", "kill")


def test_the_end_of_a_game_can_be_undone(sit, play, start):
    assert "The game is lost: Shuttle destroyed" in sit("end; hit hull; hit hull; hit hull").out
    assert "Resuming" not in play().out
    assert play("undo", arguments=[saved_games()[1]]).position == start


def test_export_writes_the_position_file(sit, start, tmp_path):
    path = tmp_path / "my [b] table.toml"
    sitting = sit("teleport E1f", f'export "{path}"', f"export {tmp_path}")
    assert advisor.load(path) == start.apply("teleport E1f")
    assert f"Wrote {path}" in sitting.out
    assert "cannot be written" in sitting.text


def test_export_never_replaces_a_saved_game(sit, play):
    sit("teleport E1f")
    assert "is a saved game" in play(f"export {last_game()}").text
    assert len(play().history.timeline) == 2


def test_practice_deals_its_own_cards_and_undo_brings_the_same_ones(play):
    sitting = play(*["ok"] * 12, arguments=["--practice"])
    assert "Not entered" not in sitting.out
    assert not re.search(r"^(Tile|Alert|Skill|New|Relic).*> ", sitting.out, re.MULTILINE)
    timeline = sitting.history.timeline
    dealt = next(at for at, moment in enumerate(timeline) if any(line[:4] == "tile" for line in moment.entry.lines))
    lines = timeline[dealt].entry.lines
    chosen = [line for line in lines if not sitting.history.companion.is_reveal(line)]
    assert play(f"undo {len(timeline) - dealt}", "; ".join(chosen)).history.now.entry.lines == lines


@pytest.mark.parametrize(
    "arguments",
    [["missing.toml"], ["--new", "--join"], ["--crew", "4"], ["--practice", "--crew", "Nobody"], ["--threads", "0"]],
)
def test_bad_options_save_nothing(play, arguments):
    sitting = play("ok", arguments=arguments)
    assert sitting.status == 2
    assert sitting.err.startswith("error: ")
    assert not saved_games()


def test_read_says_what_the_cards_in_play_do(sit):
    text = sit("set anomalies move -1", "read").text.partition("> read")[2]
    assert re.search(r"probe Reveal a tile.*A stand-in for the real card", text)
    assert re.search(r"Soldier [^.]*[Kk]ill", text) and re.search(r"a move goes 1 less .*researched", text)
