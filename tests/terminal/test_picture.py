import runpy
from xml.etree import ElementTree

from advisor.search.budget import Budget


def test_the_picture_in_the_docs_can_be_drawn_again(pytestconfig):
    picture = runpy.run_path(str(pytestconfig.rootpath / "docs" / "draw_play.py"))["picture"]
    svg = picture(Budget(simulations=100, threads=1, seed=1))
    text = " ".join("".join(ElementTree.fromstring(svg).itertext()).split())
    assert all(part in text for part in ("Soldier's turn", "== Turn 1", "Totals:"))
    assert "Saving to" not in text
    assert "url(http" not in svg
