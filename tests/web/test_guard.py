"""What the server refuses, and what it never reaches. No test here opens a socket."""

import pytest

from advisor.base.storage import data_folder
from advisor.cards.proof import MAX_PASTE
from advisor.companion.saved.log import saved_games
from advisor.web.address import read_key
from advisor.web.app import API, SCREENS
from advisor.web.guard import MAX_BODY

NEW = {"game": "insecta", "mode": "new"}
ROUTES = [
    *((method, f"/api{path}") for method, path, _ in API),
    *(("GET", path) for path in (*SCREENS, "/api/games/{name}/stream", "/static/js/main.js")),
]


@pytest.mark.parametrize("link", ["/", "/?key=", "/?key=the-kez", "/?key=%C3%A9%00"])
def test_every_route_needs_the_key(device, link):
    stranger = device(link=link)
    assert {stranger.request(method, path).status_code for method, path in ROUTES} == {403}
    assert not stranger.cookies


def test_the_link_leaves_the_key_in_a_cookie_that_no_script_can_read(device):
    response = device(link="/").get("/?key=the-key")
    cookies = response.headers.get_list("set-cookie")
    assert cookies and all("HttpOnly" in cookie and "SameSite=lax" in cookie for cookie in cookies)
    assert "default-src 'self'" in response.headers["content-security-policy"]
    assert device().get("/static/js/main.js").headers["content-type"].startswith("text/javascript")


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "elsewhere.example:8642"},
        {"host": "127.0.0.1.elsewhere.example:8642"},
        {"host": "127.0.0.1:8643"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:8643"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_key(device, headers):
    assert device().post("/api/games?key=the-key", json=NEW, headers=headers).status_code == 403
    assert saved_games() == []


def test_its_own_origin_is_let_in(device):
    assert device().post("/api/games", json=NEW, headers={"origin": "http://127.0.0.1:8642"}).status_code == 200


def test_a_body_past_the_limit_is_refused_by_its_stated_length(device):
    page = device()
    refused = page.post("/api/games", content=b"{}", headers={"content-length": str(MAX_BODY + 1)})
    assert (refused.status_code, refused.text) == (413, "A request has at most 32 KB.")
    assert page.post("/api/games", content=iter([b"{}"])).status_code == 411


def test_a_pasted_box_may_be_larger(device):
    page, path = device(), "/api/catalog/dangerous-planet/text"
    assert page.post(path, json={"text": "Tools\nFlare = draw 1" + "\n" * MAX_BODY}).status_code == 200
    refused = page.post(path, content=b"{}", headers={"content-length": str(MAX_PASTE + 1)})
    assert (refused.status_code, refused.text) == (413, "A request has at most 512 KB.")


def test_a_bad_body_gets_a_message(device):
    for body in (b"", b"[", b"[]", b"\xff", b"[" * 9000, b'{"game": 1}', b'{"game": "x", "mode": "new"}'):
        refused = device().post("/api/games", content=body)
        assert refused.status_code == 400 and refused.json()["error"]


def test_no_file_outside_the_data_folder_is_reached(device, tmp_path):
    page = device().start()
    (saved,) = saved_games()
    outside = tmp_path / "outside.jsonl"
    outside.write_bytes(saved.read_bytes())
    (saved.parent / "linked.jsonl").symlink_to(outside)
    for name in ("linked", "..%2F..%2Foutside", "..%5C..%5Coutside", str(outside).replace("/", "%2F")):
        assert page.get(f"/api/games/{name}").status_code == 404
    assert page.get("/static/..%2Fapp.py").status_code == 404
    assert page.post("/api/games", json=NEW | {"file": str(outside)}).status_code == 400
    assert page.enter(f"export {tmp_path / 'written.toml'}").status_code == 400
    assert sorted(path.name for path in tmp_path.iterdir()) == ["home", "outside.jsonl"]
    assert [game["name"] for game in page.get("/api/home").json()["saved"]] == [saved.stem]


def test_a_name_in_the_link_never_reaches_the_markup(device):
    page = device()
    assert page.get('/games/"><b>').text == page.get("/").text


def test_the_key_is_random_and_kept(rooms):
    key = read_key()
    assert read_key() == key and len(key) == 22
    assert read_key(renew=True) != key
    (data_folder() / "page/key").write_bytes(b"\xff")
    assert len(read_key()) == 22
