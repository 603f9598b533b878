import os
import shutil
import subprocess
import sysconfig

import pytest

from advisor.cli import main


@pytest.fixture
def tab(monkeypatch, capsys, tmp_path):
    """What bash is offered at the end of this line."""
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))

    def press(line):
        words = f"advisor {line}".split(" ")
        with monkeypatch.context() as patch:
            patch.setenv("_ADVISOR_COMPLETE", "complete_bash")
            patch.setenv("COMP_WORDS", "\n".join(words))
            patch.setenv("COMP_CWORD", str(len(words) - 1))
            assert main([]) == 0
        out, err = capsys.readouterr()
        assert not err
        return out.split()

    return press


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("a", "advise apply arena"),
        ("--version r", "restore review"),
        ("cards c", "confirm check"),
        ("advise --se", "--seconds --seed"),
        ("cards import --re", "--replace"),
        ("new --game ", "alien-transmission dangerous-planet insecta"),
        ("new --difficulty n", "novice normal"),
        ("play --game alien-transmission --difficulty v", "very-easy very-hard"),
        ("play --game alien-transmission --seat r", "red"),
        ("new --crew Admiral,Sc", "Admiral,Scholar Admiral,Science-officer"),
        ("new --game insecta --crew sa", "sacagawea"),
        ("new --variant q", "quick-game"),
        ("arena --layout t", "three-trunks two-trunks"),
        ("arena --agent g", "greedy guide"),
        ("arena --game alien-transmission --agent s", "silent"),
        ("crew admiral pu", "purple"),
        ("crew --with hack", "hacker"),
        ("odds map.toml --terrain mu", "mud mushroom"),
        ("show --catalog ref", "reference"),
        ("cards set admiral.a", "admiral.actions admiral.ability"),
        ("cards walk yel", "yellow"),
        ("cards --game insecta list rules.sh", "rules.shore"),
    ],
)
def test_tab_offers(tab, line, offered):
    assert sorted(tab(line)) == sorted(offered.split())


@pytest.mark.parametrize("line", ["advise ", "show --catalog ", "cards set move ", "new --game chess --crew "])
def test_tab_leaves_files_and_free_text_to_the_shell(tab, line):
    assert tab(line) == []


@pytest.mark.parametrize("game", ["dangerous-planet", "insecta", "alien-transmission"])
def test_whatever_is_offered_is_accepted(tab, command, game):
    for option in ("--crew", "--difficulty", "--layout"):
        for value in tab(f"new --game {game} {option} "):
            assert command("new", "--game", game, option, value, "--seed", 1).status == 0


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_script_works_in_bash():
    script = """
        eval "$(advisor --show-completion)"
        COMP_WORDS=(advisor new --game ins) COMP_CWORD=3
        _advisor_completion advisor
        echo "${COMPREPLY[@]}"
    """
    env = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    assert subprocess.check_output(["bash", "-c", script], env=env, text=True) == "insecta\n"
