"""A set-up through the page's requests, and the games of the home screen."""

from types import SimpleNamespace

from advisor.companion.saved.history import History
from advisor.companion.saved.log import saved_games
from advisor.web import address


def reshape(page, label, place):
    ways = page.screen("Map")
    change = next(
        at for at, each in enumerate(ways["reshapings"]) if each["label"] == label and place in each["targets"]
    )
    return page.tell("map", version=ways["version"], change=change)


def pieces(page):
    return {(each["label"], each["place"]) for each in page.state()["set_up"]["board"]["pieces"]}


def test_it_shows_its_table_and_remembers_the_crew_and_the_map_through_other_games(device):
    page = device().start(mode="new")
    assert page.state()["set_up"]["board"] is None and saved_games() == []
    page.answer(crew="Spy, Admiral")
    page.answer(map="A 9")
    assert pieces(page) == {("Spy", "shuttle"), ("Admiral", "shuttle")}
    assert "table" in page.enter("start").json()["state"]
    for _ in range(7):
        device().start("alien-transmission")
    (builder,) = page.start(mode="join").screen("Crew")["builders"]
    assert builder["blanks"][0]["value"] == ["Spy", "Admiral"]
    page.answer(crew="Spy")
    (builder,) = page.screen("Revealed tiles")["builders"]
    assert "A9" in {option["text"] for option in builder["blanks"][0]["options"]}
    assert page.answer(revealed="A9").status_code == page.enter("start").status_code == 200


def test_the_start_can_be_undone_and_the_game_still_opens(device):
    page = device().start(mode="new")
    page.answer(crew="Spy")
    page.enter("start")
    page.enter("check done")
    assert "set_up" in page.enter("undo").json()["state"]
    page.answer(crew="Admiral")
    assert page.enter("start").json()["state"]["table"]["checking"]
    assert History.open(saved_games()[0]).position.document()["crew"][0]["role"] == "Admiral"


def test_pieces_stay_in_their_tunnel_when_it_is_lettered_or_lengthened(device):
    page = device().start(mode="join")
    page.answer(crew="Spy")
    page.answer(map="A 2, B 3", bugs="A2n 2 nestB 1", at_Spy="B1f")
    reshape(page, "This is Nest B", "nestA")
    assert pieces(page) == {("Bugs", "B2n"), ("Bugs", "nestA"), ("Spy", "A1f")}
    reshape(page, "Add a tile here", "B1n")
    assert ("Bugs", "B3n") in pieces(page)
    assert "something at B3" in reshape(page, "Take this tile away", "B3n").text


def test_a_card_that_was_typed_is_taken_again_on_the_way_back(device):
    page = device().start(mode="join")
    page.answer(crew="Spy")
    page.answer(tools_Spy="Flare: Draw a Skill", relics="Orb: You may hold 2 more cards.")
    for title, key in (("Spy", "tools Spy"), ("Anomalies and Relics", "relics")):
        (blank,) = next(each["blanks"] for each in page.screen(title)["builders"] if each["field"] == key)
        more = next(each["text"] for each in blank["options"] if each["text"] not in blank["value"])
        assert page.tell("answers", answers={key: blank["joiner"].join([*blank["value"], more])}).status_code == 200
    board = str(page.enter("start").json()["state"]["table"]["board"]["panels"])
    assert "Flare" in board and "Orb" in board


def test_two_devices_answer_at_once_unless_it_is_the_same_question(device):
    page = device().start(mode="new")
    page.answer(crew="Spy, Admiral")
    for role, status in (("Spy", 200), ("Admiral", 200), ("Spy", 409)):
        answers = {f"hand {role}": "cc" if status == 200 else "ss"}
        assert device(page).tell("answers", answers=answers, seen={f"hand {role}": None}).status_code == status


def test_every_game_is_listed_and_one_that_is_deleted_comes_back(device):
    pages = [device().start("alien-transmission") for _ in range(14)]
    page, name = pages[0], pages[0].game.rpartition("/")[2]
    assert page.get("/api/home").json()["more"] and len(page.get("/api/home?all").json()["saved"]) == 14
    assert [each["name"] for each in page.tell("deletion").json()["deleted"]] == [name]
    assert page.get(page.game).status_code == 404
    assert page.tell("restoration").json()["deleted"] == [] and page.steps()


def test_the_networks_address_is_not_a_vpns(monkeypatch):
    found = (("lo", "127.0.0.1", 8), ("utun3", "10.8.0.2", 24), ("docker0", "172.17.0.1", 16), ("en0", "10.0.0.7", 24))
    adapters = [
        SimpleNamespace(name=name, nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=prefix)])
        for name, ip, prefix in found
    ]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    opened = []
    (own := address.Address("127.0.0.1", 80, "key", open_to=opened.append)).open_to_network()
    assert opened == ["10.0.0.7"] and {"10.0.0.7", "127.0.0.1"} <= own.hosts


def test_a_maps_name_is_not_given_to_another(device):
    page = device().start(mode="new")
    page.answer(crew="Spy, Admiral")
    page.answer(map="A 9")
    assert [page.tell("map/name", name=name).status_code for name in ("Kitchen", "kitchen")] == [200, 200]
    page.answer(map="A 8")
    assert "another map is called" in page.tell("map/name", name="Kitchen").json()["error"]
    assert "A 9" in page.get("/api/catalog/dangerous-planet").text
