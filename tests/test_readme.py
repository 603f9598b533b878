import re

import advisor


def test_the_sample_table_loads_and_adds_up(pytestconfig):
    readme = (pytestconfig.rootpath / "README.md").read_text(encoding="utf-8")
    position = advisor.loads(re.search(r"```toml\n(.*?)```", readme, re.DOTALL)[1], catalog="reference")
    assert "collect 2" in advisor.apply(position, "move A4n").moves()
    assert not position.notes
