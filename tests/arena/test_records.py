import pytest

RUN = "arena --workers 1 --agent random --games 3 --json --records"


@pytest.fixture
def saved(run, tmp_path):
    path = tmp_path / "run.jsonl"
    return path, run(RUN, path, "--seed", 8).json


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\n\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.rstrip(),
        lambda data: data + data.splitlines(keepends=True)[-1],
    ],
    ids=["windows", "blank lines", "carriage returns", "no last line end", "a game twice"],
)
def test_a_resaved_file_gives_the_same_report_and_can_grow(run, saved, resave):
    path, report = saved
    path.write_bytes(resave(path.read_bytes()))
    assert run(RUN, path).json == report
    assert run(RUN, path, "--games", 5).json == run(RUN, path, "--games", 5).json


def test_a_line_that_was_cut_off_is_played_again(run, saved):
    path, report = saved
    path.write_bytes(path.read_bytes()[:-40])
    assert run(RUN, path).json["agents"][0]["progress"] == report["agents"][0]["progress"]
    assert [line[-1] for line in path.read_text().splitlines()] == ["}"] * 4


@pytest.mark.parametrize("options", ["--seed 9", "--difficulty insane", "--crew 3", "--layout two-trunks"])
def test_games_of_another_set_up_are_not_mixed_in(run, saved, options):
    path, _ = saved
    before = path.read_bytes()
    status, _, err = run(RUN, path, *options.split())
    assert status == 2 and "played with another" in err
    assert path.read_bytes() == before


def test_another_builds_games_stand_beside_these_on_its_deals(run, saved):
    path, report = saved
    path.write_text(path.read_text().replace('"network": ', '"network": 1').replace('"won":false', '"won":true'))
    found = run("arena --workers 1 --agent random --games 9 --json --against", path).json
    assert [(each["label"], each["games"]) for each in found["agents"]] == [("random", 3), ("random in run.jsonl", 3)]
    assert found["agents"][0] | {"seconds_per_turn": 0} == report["agents"][0] | {"seconds_per_turn": 0}
    assert found["differences"][0]["difference"] == -1


@pytest.mark.parametrize(
    ("options", "message"),
    [("--agent guide", "has no games of guide"), ("--agent random --difficulty insane", "played with another")],
)
def test_games_that_cannot_be_compared_are_refused(run, saved, options, message):
    status, _, err = run(f"arena --workers 1 {options} --against", saved[0])
    assert status == 2 and message in err


def test_a_sequential_test_stops_once_it_is_decided_and_resumes_as_decided(run, tmp_path):
    test = "arena --workers 1 --agent greedy --agent random --games 5000 --seed 1 --json --sprt 0 20 --records"
    found, size = run(test, tmp_path / "run.jsonl").json, (tmp_path / "run.jsonl").stat().st_size
    assert found["sprt"]["verdict"] == "passed" and found["agents"][0]["games"] < 200
    assert run(test, tmp_path / "run.jsonl").json == found and (tmp_path / "run.jsonl").stat().st_size == size


@pytest.mark.parametrize("options", ["--agent greedy --sprt 0 2", "--sprt 2 0", "--sprt nan 2"])
def test_a_sequential_test_needs_two_entrants_and_rising_bounds(run, options):
    assert run(f"arena --workers 1 {options}").status == 2


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda _: b"my notes", "not a UTF-8 file of arena records"),
        (lambda _: b'{"seed": 1}\n', "not a UTF-8 file of arena records"),
        (lambda data: data.replace(b'"format": 1', b'"format": 2'), "reads format 1, not 2"),
        (lambda data: data.replace(b'"turns":', b'"turns":-', 1), "line 2: is not a game's record"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(run, saved, damage, message):
    path, _ = saved
    path.write_bytes(before := damage(path.read_bytes()))
    status, _, err = run(RUN, path)
    assert status == 2 and message in err
    assert path.read_bytes() == before
