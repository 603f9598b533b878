import doctest
import re

import pytest

import advisor

TABLE = '[bugs]\nA1f = 2\n[tunnels]\nrevealed = ["A1"]\n[[crew]]\nrole = "Soldier"'


def test_the_examples_in_the_docs_run(pytestconfig, monkeypatch):
    monkeypatch.chdir(pytestconfig.rootpath)
    failed, attempted = doctest.testfile("docs/reference/api.md", module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_every_public_name_exists_and_is_documented(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "reference" / "api.md").read_text(encoding="utf-8")
    for name in advisor.__all__:
        assert callable(getattr(advisor, name))
        assert re.search(rf"`{name}[`(]", page)
    assert not hasattr(advisor, "Planet")


def test_lists_may_be_given_as_one_string():
    position = advisor.loads(TABLE, catalog="reference")
    assert advisor.apply(position, "move A1f; kill").text() == advisor.apply(position, "move A1f", "kill").text()
    as_text = advisor.new(crew="Admiral, Spy", variants="quick-game, any-role", seed=1, catalog="reference")
    as_lists = advisor.new(crew=["Admiral", "Spy"], variants=["quick-game", "any-role"], seed=1, catalog="reference")
    assert as_text.document() == as_lists.document()


def test_games_without_a_seed_differ():
    assert advisor.new(catalog="reference").text() != advisor.new(catalog="reference").text()


def test_a_bad_step_raises_its_own_kind_of_error():
    position = advisor.loads(TABLE, catalog="reference")
    with pytest.raises(advisor.MalformedStepError):
        advisor.apply(position, "fly")
    with pytest.raises(advisor.IllegalStepError):
        advisor.apply(position, "kill")


def test_show_gives_the_threats_or_the_advice():
    position = advisor.loads(TABLE, catalog="reference")
    advice = advisor.advise(position, simulations=100, threads=1, seed=1, plan="move A1f; kill")
    assert advice.own_plan.steps[:2] == ("move A1f", "kill")
    assert "If nobody acts" in advisor.show(position)
    assert "Best plan" in advisor.show(position, advice)


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("difficulty", lambda _: advisor.new("alien-transmission", difficulty=20)),
        ("game", lambda _: advisor.new(3)),
        ("crew", lambda _: advisor.new(crew=[1, 2])),
        ("variants", lambda _: advisor.new(variants=None)),
        ("hull", lambda _: advisor.new(hull="2")),
        ("catalog", lambda _: advisor.new(catalog=3)),
        ("path", lambda _: advisor.load(None)),
        ("text", lambda _: advisor.loads(b"")),
        ("steps", lambda position: advisor.apply(position, ["end"])),
        ("position", lambda _: advisor.moves("table.toml")),
        ("position", lambda position: advisor.advise(position.document())),
        ("plan", lambda position: advisor.advise(position, plan=3)),
        ("top", lambda position: advisor.advise(position, top=None)),
        ("on_progress", lambda position: advisor.advise(position, on_progress=True)),
        ("advice", lambda position: advisor.show(position, "end")),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(name, call):
    with pytest.raises(advisor.InputError, match=f"^{name}: needs .+, not ") as refused:
        call(advisor.new(seed=1, catalog="reference"))
    assert isinstance(refused.value, TypeError)
