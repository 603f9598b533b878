"""A game through the page's requests."""

import asyncio
import json
import re
import time
from base64 import b64decode, b64encode
from collections import Counter

import pytest

from advisor.base.storage import data_folder
from advisor.companion.saved.history import History
from advisor.companion.saved.log import saved_games
from advisor.companion.session import Session
from advisor.games import GAMES
from advisor.search.budget import Budget
from advisor.web.seats import Seating
from advisor.web.stream import MOST_STREAMS, stream


def room_of(rooms, page):
    return rooms.get(page.game.rpartition("/")[2])


@pytest.mark.parametrize("game", GAMES)
def test_looking_at_everything_changes_nothing(device, game):
    page = device().start(game)
    (saved,) = saved_games()
    before, state = saved.read_bytes(), page.state()
    board, step = state["table"]["board"], page.steps()[0]
    things = [*board["places"][:3], *board["pieces"], *(item for panel in board["panels"] for item in panel["items"])]
    for setting in {thing["setting"] for thing in things} - {""}:
        assert page.get(f"{page.game}/corrections", params={"setting": setting}).json(), setting
    assert page.tell("reading", entry=step, version=state["version"]).json()["reading"]
    assert page.tell("rating", steps=[step], version=state["version"]).json()["margin"]
    plan = page.tell("thought").json()["table"]["advice"]["plans"][0]
    assert page.tell("why", steps=[each["text"] for each in plan["steps"]], version=state["version"]).status_code == 200
    for path in ("/api/home", f"{page.game}/invitation", f"{page.game}/moment?entry=0", f"/api/choices/{game}"):
        assert device().get(path).status_code == 200
    assert saved.read_bytes() == before


def test_of_two_entries_against_one_version_the_second_is_told_why_not(device):
    first = device().start()
    second, version, (one, other, *_) = device(first), first.state()["version"], first.steps()
    assert first.tell("entries", entry=one, version=version).status_code == 200
    refused = second.tell("entries", entry=other, version=version, seen=0)
    assert refused.status_code == 409 and one in refused.json()["error"]
    assert len(second.state()["table"]["log"]) == 1


def test_a_card_in_english_is_read_back_before_it_is_entered(device):
    page = device().start(mode="join")
    page.answer(crew="Spy")
    page.enter("start")
    version = page.enter("move A1n").json()["state"]["version"]
    read = page.tell("reading", entry="Place 2 Bugs in Nest C.", version=version).json()["reading"]
    assert "2 Bugs" in read and "Nest C" in read
    assert "frobnicate" in page.tell("reading", entry="Place 2 Bugs in Nest C. frobnicate", version=version).text
    assert page.state()["version"] == version


def test_a_game_moves_to_the_terminal_and_back(device):
    page = device().start()
    page.enter(page.steps()[0])
    with Session(History.open(saved_games()[0]), Budget()) as terminal:
        terminal.submit("set hull 2", terminal.version)
    assert page.state()["table"]["log"][-1]["text"] == "set hull 2"
    assert page.enter("undo").status_code == 200


def test_an_arrangement_is_shared_and_kept_and_its_file_may_be_damaged(device, rooms):
    page = device().start()
    page.tell("arrangement", arrangement={"nestA": [[0, 2.5]]})
    assert device(page).state()["arrangement"] == {"nestA": [[0, 2.5]]}
    assert page.post(f"{page.game}/arrangement", content=b'{"arrangement": {"A": [[NaN, 0]]}}').status_code == 400
    name = room_of(rooms, page).name
    assert Seating(name, "").kept.arrangement == {"nestA": [(0, 2.5)]}
    (data_folder() / "page" / f"{name}.json").write_text("{")
    assert Seating(name, "").kept.arrangement == {}


def test_a_damaged_game_is_named_on_the_home_screen(device):
    page = device().start()
    (saved_games()[0].parent / "empty.jsonl").write_text("")
    home = page.get("/api/home").json()
    assert len(home["saved"]) == 1 and "empty.jsonl" in home["problems"][0]["text"]


def test_a_stream_sends_the_game_at_once_and_after_each_entry(device, rooms):
    page = device().start()

    async def versions():
        events = stream(rooms, room_of(rooms, page), "phone")
        seen = [json.loads((await anext(events)).partition(b"data: ")[2])["version"]]
        await asyncio.to_thread(page.enter, "set hull 2")
        seen.append(json.loads((await anext(events)).partition(b"data: ")[2])["version"])
        await events.aclose()
        return seen

    before, after = asyncio.run(versions())
    assert before < after == page.state()["version"]
    assert not room_of(rooms, page).watchers


def test_a_browser_with_many_pages_keeps_connections_for_its_taps(device, rooms):
    room = room_of(rooms, device().start())
    room.pages["laptop"] = MOST_STREAMS

    async def everything():
        return [event async for event in stream(rooms, room, "laptop")]

    assert len(asyncio.run(everything())) == 1


def test_the_catalog_is_corrected_card_by_card(device):
    page = device()

    def mine(**change):
        values = page.post("/api/catalog/dangerous-planet", json=change).json()["values"]
        return [value["line"] for value in values if value["source"] == "mine"]

    assert mine(action="confirm", key="red", was="bugs 2 each nest, no override") == ["bugs 2 each nest, no override"]
    assert mine(action="set", key="red", was="bugs 2 each nest, no override", text="bugs 4 each nest, no override") == [
        "bugs 4 each nest, no override"
    ]
    refused = page.post("/api/catalog/dangerous-planet", json={"action": "set", "key": "move", "text": "far"})
    assert refused.status_code == 400
    assert mine(action="reset", key="red", was="bugs 4 each nest, no override") == []


def test_the_game_plan_is_told_at_the_start_and_on_request(device):
    page = device().start()
    while not (advice := page.state()["table"]["advice"]):
        time.sleep(0.02)
    assert advice["all_new"] and advice["new_aims"][0].startswith("Exploring: ")
    assert page.tell("game-plan").json()["aims"][0].startswith("Exploring: ")


def test_a_review_shows_as_played_only_what_was_played(device):
    page = device().start()
    while page.state()["table"]["turn"] < 1:
        page.enter("ok")
    page.enter(out := next(step for step in page.steps() if step.startswith("move")))
    for step in (wasted := ["move shuttle", out, "move shuttle"]):
        page.enter(step)
    while (review := page.get(f"{page.game}/review").json())["progress"] < 1:
        time.sleep(0.02)
    assert [step["text"] for step in review["exhibits"][0]["played"]] == wasted


@pytest.mark.parametrize(
    ("game", "key", "cards", "new", "label"),
    [
        ("dangerous-planet", "alerts", "?; advance", "discard 2", "the current player discards 2 Skills"),
        ("insecta", "challenges", "Bait, Heat, Fever", "Leak", "Leak"),
    ],
)
def test_correcting_a_tapped_card_leaves_the_others_in_their_places(device, game, key, cards, new, label):
    def shown():
        items = (item for panel in page.state()["table"]["board"]["panels"] for item in panel["items"])
        return {item["setting"]: item["label"] for item in items if item["setting"].startswith(f"{key} #")}

    page = device().start(game)
    assert page.enter(f"set {key} {cards}").status_code == 200
    before = shown()
    first = page.get(f"{page.game}/corrections", params={"setting": f"{key} #1"}).json()[0]
    assert page.enter("set " + first["prefix"] + first["template"].format(new)).status_code == 200
    assert shown() == before | {f"{key} #1": label}


@pytest.mark.parametrize("game", GAMES)
def test_what_is_out_of_sight_can_be_corrected_and_no_message_names_a_command(device, game):
    page = device().start(game)
    for setting in page.get(f"{page.game}/corrections").json()["others"]:
        assert page.get(f"{page.game}/corrections", params={"setting": setting}).json(), setting
    page.enter(page.steps()[0])
    page.enter(page.steps()[0])
    said = [page.enter(entry).text for entry in ("amend 1 none", "set turn 9", "set hull 99", "redo")]
    saved_games()[0].write_text("{")
    assert not re.search(r'`advisor|\\"(set|amend|export)', " ".join([*said, page.get("/api/home").text]))


def test_several_corrections_are_one_thing_to_undo_and_the_checklist_puts_the_table_back(device):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    page.enter("start")
    page.enter("set at Spy A1n\nhand Spy command, science\nhull 4\ntools Spy Flare: Draw a Skill\ninjured Spy")
    assert [line["text"].split()[1] for line in page.state()["table"]["log"]] == [
        "at",
        "hand",
        "tools",
        "tools",
        "injured",
    ]
    table = page.enter("undo").json()["state"]["table"]
    assert table["log"] == [] and table["revision"] == "Undone: set at Spy A1n"
    assert [event["text"] for event in table["events"]] == [
        "Tile A1: face down.",
        "Move the Spy from A1n to shuttle.",
        "Spy at shuttle: no longer injured.",
        "Spy: nothing, in place of Command, Science and Flare.",
    ]


def test_the_checklist_keeps_its_lines_through_corrections_and_several_undos(device):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    for entry in ("start", "set bugs nestA 3", "set hull 3", "end"):
        moved = page.enter(entry).json()["state"]["table"]["events"]
    assert page.enter("set swarm 2").json()["state"]["table"]["earlier"] == moved != []
    table = [page.enter("undo") for _ in range(3)][-1].json()["state"]["table"]
    said = " ".join(event["text"] for event in table["events"])
    assert all(line in said for line in ("Swarm: 1", "Bugs at nestA: 3", "Hull: 4")) and not table["earlier"]
    said = [event["text"] for event in page.enter("redo").json()["state"]["table"]["events"]]
    assert [line for line in said if line.startswith("Hull")] == ["Hull: 3, in place of 4."]


def test_a_checklist_that_was_ticked_off_starts_afresh(device):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    for entry in ("start", "set hull 3", "set swarm 2", "undo"):
        page.enter(entry)
    table = page.enter("undo", ticked=True).json()["state"]["table"]
    assert [event["text"] for event in table["events"]] == ["Hull: 4, in place of 3."]


def test_what_is_to_be_put_back_outlives_the_server_and_the_next_undo(device, rooms):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    for entry in ("start", "set hull 3", "set bugs nestA 3", "end", "undo"):
        lines = page.enter(entry).json()["state"]["table"]["events"]
    room_of(rooms, page)._sit_again()
    assert page.state()["table"]["events"] == lines != []
    assert page.enter("undo").json()["state"]["table"]["earlier"] == lines


def test_a_card_entered_after_an_undo_leaves_no_line_of_the_undone_table(device):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    for entry in ("start", "move A1n", "tile artifacts 2 far", "undo", "tile artifacts 1 far"):
        table = page.enter(entry).json()["state"]["table"]
    lines = [event["text"] for event in table["earlier"] + table["events"] if "Artifacts at" in event["text"]]
    assert lines == ["Artifacts at A1f: 1, in place of none."]


def test_undoing_an_amendment_is_called_so_and_keeps_the_later_entries_lines(device):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    for entry in ("start", "set hull 3", "set bugs nestA 3", "end"):
        moved = page.enter(entry).json()["state"]["table"]["events"]
    page.enter("amend 1 none")
    table = page.enter("undo").json()["state"]["table"]
    assert (table["revision"], table["earlier"]) == ("Undone: the change to entry 1", moved)


def test_a_card_that_was_typed_as_printed_can_be_resolved_by_hand(device):
    page = device().start(mode="join")
    page.answer(crew="Spy, Admiral")
    for entry in ("start", "move A1n", "Cave-in: Turn a tile face down again., by hand"):
        table = page.enter(entry).json()["state"]["table"]
    assert "Cave-in = by hand" in table["log"][-1]["text"]


def test_every_question_in_sight_has_its_screen_when_a_group_is_remembered(device):
    page = device().start("alien-transmission", mode="new")
    page.answer(seat="blue")
    page.answer(group="friday", symbols="fish crown", sheet="7")
    page.enter("start")
    page.enter("set language fish = pandemic")
    page.start("alien-transmission", mode="new").answer(seat="blue")
    questions = {each["key"]: each["screen"] for each in page.state()["set_up"]["questions"]}
    assert "symbols" not in questions and all(page.screen(title)["builders"] for title in questions.values())


def test_undone_symbols_come_off_the_table(device):
    page = device().start("alien-transmission", mode="new")
    page.answer(seat="red")
    for entry in ("start", "receive 3, 5 to blue", "undo"):
        table = page.enter(entry).json()["state"]["table"]
    assert [event["text"] for event in table["events"]] == ["Yellow sent: nothing, in place of 3 and 5 (to Blue)."]


def test_an_alert_shows_what_it_costs_to_override_now(device):
    page = device().start()
    page.enter("set alerts bugs 1 nest A; ?")
    table = page.enter("set anomalies override +1").json()["state"]["table"]
    assert table["board"]["panels"][1]["items"][0]["details"]["override"] == "override 4"


def test_insecta_asks_for_a_hills_number_marks_safe_paths_and_takes_a_new_card(device):
    page = device().start("insecta", "new")
    page.answer(peak="D4")
    page.enter("start")
    page.enter("Rapids = 2 paths, pay 1 wood, else lose 1 water")
    assert page.state()["table"]["log"][-1]["text"] == "challenge Rapids"
    while page.state()["table"]["question"]:
        page.enter("?")
    table = page.enter(next(step for step in page.steps() if step.startswith("explore"))).json()["state"]["table"]
    (hill,) = (offer for offer in table["question"]["offers"] if offer["builder"])
    assert hill["builder"] in [builder["label"] for builder in table["builders"]]
    places = page.enter("found hill 0").json()["state"]["table"]["board"]["places"]
    in_line = {f"A{row}" for row in range(1, 7)} | {f"{column}7" for column in "BCDEFG"}
    assert {place["name"] for place in places if "safe" in place["marks"]} == in_line


def test_the_lookouts_steps_do_not_give_the_message_away_and_the_symbols_are_the_printed_ones(device):
    page = device().start("alien-transmission", crew=["yellow"])
    assert len(page.steps()) == 13
    path = page.state()["table"]["builders"][0]["blanks"][0]["options"][0]["details"]["path"]
    assert path and path in b64decode(page.get(f"{page.game}/printout").json()["content"]).decode()


def test_correcting_a_stand_in_takes_that_one_out(device):
    def orange(values):
        return Counter({each["line"]: each["copies"] for each in values if each["key"] == "orange"})

    page, path = device(), "/api/catalog/dangerous-planet"
    before = orange(page.get(path).json()["values"])
    for was, text in (("offline computers", "bugs 5 nest A"), ("bugs 5 nest A", "hull -1")):
        answer = page.post(path, json={"action": "set", "key": "orange", "was": was, "text": text}).json()
        assert orange(answer["values"]) == before - Counter(["offline computers"]) + Counter([text])
    assert orange(page.post(path, json={"action": "reset", "key": "orange", "was": text}).json()["values"]) == before


def test_a_shared_position_brings_its_cards_along_and_leaves_the_catalog_alone(device, tmp_path):
    page = device().start(crew=["admiral", "soldier"])
    card = {"action": "set", "key": "tools", "text": "Stim Pack: Side A: Gain 2 actions. Side B: Gain 1 action."}
    version = page.post("/api/catalog/dangerous-planet", json=card).json()["version"]
    text = 'crew = [{role = "Admiral", tools = ["Stim Pack"]}, {role = "Soldier"}]'

    def opened(**incoming):
        page.game = "/api/games/" + page.post("/api/incoming", json=incoming | {"save": True}).json()["name"]
        return page.state()["table"]["board"]

    board = opened(name="table.toml", content=b64encode(text.encode()).decode())
    link = page.get(f"{page.game}/link").json()
    page.post("/api/catalog/dangerous-planet/undo", json={"version": version})
    assert opened(name="", content=link)["panels"] == board["panels"]
    assert "Stim" not in page.get("/api/catalog/dangerous-planet").text
