"""``advisor serve`` up to the moment when it would begin to serve. It binds 127.0.0.1 and nothing else."""

import re
import socket

import pytest

from advisor.cli import main


@pytest.fixture
def serve(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("ADVISOR_HOME", str(tmp_path))
    monkeypatch.setattr("advisor.web.address.network_address", lambda: "127.0.0.1")
    monkeypatch.setattr("uvicorn.Server.run", lambda _, sockets: print("bound", *sockets[0].getsockname()))

    def run(*arguments):
        status = main(["serve", "--no-open", "--simulations", "1", *arguments])
        return status, *capsys.readouterr()

    return run


def test_the_first_line_is_the_link_on_the_loopback(serve):
    status, printed, _ = serve("--port", "0")
    port = re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\?key=[\w-]{22}", printed.splitlines()[0])[1]
    assert status == 0 and f"bound 127.0.0.1 {port}" in printed
    assert len(printed.splitlines()) == 3


def test_lan_prints_a_code_and_a_new_key_replaces_the_old(serve):
    keys = [serve("--port", "0", "--lan", *more)[1] for more in ([], [], ["--new-key"])]
    first, again, renewed = (printed.splitlines()[0].partition("key=")[2] for printed in keys)
    assert first == again != renewed
    assert len(keys[0].splitlines()) > 20 and "Scan the code" in keys[0]


def test_the_catalog_may_be_that_of_any_game(serve, tmp_path):
    (file := tmp_path / "mine.toml").write_text('game = "insecta"\n')
    assert serve("--port", "0", "--catalog", str(file))[0] == 0


def test_a_port_that_is_taken_is_named(serve):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        status, _, errors = serve("--port", str(port := ours.getsockname()[1]))
    assert status == 2 and f"127.0.0.1:{port}" in errors


@pytest.mark.parametrize(
    "arguments",
    [["missing.toml"], ["--catalog", "missing.toml"], ["--address", "127.0.0.1"], ["--lan", "--address", "x"]],
)
def test_bad_input_is_told_before_any_link(serve, arguments):
    status, printed, errors = serve("--port", "0", *arguments)
    assert (status, printed) == (2, "") and errors.startswith("error: ")
