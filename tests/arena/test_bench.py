from importlib.util import find_spec

import pytest

from advisor.arena.bench import bench_positions, signature


def test_every_figure_is_measured_and_the_signature_does_not_depend_on_time(run):
    found = run("bench --seconds 0.02 --threads 3 --json").json
    assert found["steps_per_second"] > 0 and found["uct"]["simulations_per_second"] > 0
    assert list(found["simulations_per_second"]) == ["1", "3"] and all(found["simulations_per_second"].values())
    assert found["signature"] == signature(bench_positions("dangerous-planet", "reference"))
    if find_spec("pyspiel"):
        assert 0 < found["openspiel"]["adapter_share"] < 1
        assert found["openspiel"]["connect_four_steps_per_second"] > 0 < found["openspiel"]["simulations_per_second"]
    else:
        assert found["openspiel"] is None


def test_the_signature_changes_with_the_rules(tmp_path):
    (tmp_path / "box.toml").write_text("move = 3\n")
    reference, changed = (bench_positions("dangerous-planet", box)[:2] for box in ("reference", tmp_path / "box.toml"))
    assert signature(reference) != signature(changed)


def test_the_table_lists_two_threads(run):
    status, out, _ = run("bench --seconds 0.01 --threads 2")
    assert status == 0 and "advisor on 2 threads" in out and "Signature" in out


@pytest.mark.parametrize("options", ["--seconds 0", "--threads 0", "--game chess"])
def test_bad_options_are_refused(run, options):
    assert run(f"bench {options}")[:2] == (2, "")
