"""A real Dask cluster of two worker processes, on the loopback address."""

import json
import logging
import os
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace

import pytest

import advisor
from advisor.arena.match import Setup
from advisor.arena.records import RecordFile
from advisor.arena.tournament import enter, run_tournament
from advisor.base import workers
from advisor.search.budget import Budget
from advisor.training.runs import plan_run
from advisor.training.trainer import Trainer

distributed = pytest.importorskip("distributed")


def local_cluster(size):
    return distributed.LocalCluster(
        n_workers=size,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=logging.CRITICAL,
    )


def timeless(results):
    return {entrant: [replace(record, seconds_used=0) for record in games] for entrant, games in results.games.items()}


def test_a_worker_killed_mid_run_loses_no_game_and_repeats_none(tmp_path):
    setup, games = Setup("dangerous-planet", 11, catalog={"kills": 2}), 10
    entrants = enter(["advisor", "uct"], [Budget(simulations=8)])
    with local_cluster(2) as cluster:
        killed = []

        def kill_a_busy_worker(_):
            for victim in cluster.workers.values():
                if not killed and cluster.scheduler.workers[victim.worker_address].processing:
                    killed.append(victim.worker_address)
                    os.kill(victim.pid, getattr(signal, "SIGKILL", signal.SIGTERM))

        spread = run_tournament(
            setup,
            entrants,
            games,
            scheduler=cluster.scheduler_address,
            record_file=RecordFile(tmp_path / "run.jsonl"),
            on_progress=kill_a_busy_worker,
        )
        assert killed and killed[0] not in cluster.scheduler.workers

    assert timeless(spread) == timeless(run_tournament(setup, entrants, games, workers=1))
    lines = map(json.loads, (tmp_path / "run.jsonl").read_text().splitlines()[1:])
    assert sorted((line["agent"], line["game"]) for line in lines) == [
        (agent, game) for agent in ("advisor", "uct") for game in range(games)
    ]


def test_a_cluster_without_workers_is_reported(run, monkeypatch):
    monkeypatch.setattr("advisor.base.cluster.WORKER_PATIENCE", 0.1)
    with local_cluster(0) as cluster:
        status, _, err = run("arena --agent random --scheduler", cluster.scheduler_address)
    assert status == 2 and "has no workers" in err


def test_an_address_where_no_scheduler_listens_is_reported(run, monkeypatch):
    monkeypatch.setattr("advisor.base.cluster.SCHEDULER_PATIENCE", 0.1)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        status, _, err = run("arena --agent random --scheduler", f"127.0.0.1:{reserved.getsockname()[1]}")
    assert status == 2 and "cannot connect" in err


@pytest.mark.training
def test_self_play_on_a_cluster_that_loses_a_worker_trains_the_same_weights(tmp_path):
    here, there = (
        plan_run("dangerous-planet", None, tune=False, start=None, width=64, seed=1, out=tmp_path / name)
        for name in ("a", "b")
    )
    Trainer(here, 200).train(workers.Pool(None), lambda _: None)
    with local_cluster(2) as cluster, workers.open_pool(scheduler=cluster.scheduler_address) as pool:
        victims = [next(iter(cluster.workers.values())).pid]
        Trainer(there, 200).train(pool, lambda _: victims and os.kill(victims.pop(), signal.SIGTERM))
    assert not victims
    assert there.out.read_bytes() == here.out.read_bytes()


@pytest.mark.parametrize("address", ["127.0.0.1:99999", "127.0.0.1:port", "tls://127.0.0.1:1", "pigeon://127.0.0.1:1"])
def test_a_bad_address_is_reported(run, monkeypatch, address):
    monkeypatch.setattr("advisor.base.cluster.SCHEDULER_PATIENCE", 0.1)
    status, _, err = run("arena --agent random --scheduler", address)
    assert status == 2 and "cannot connect" in err and "Traceback" not in err


def test_a_worker_with_another_version_or_none_is_reported(run):
    with local_cluster(1) as cluster, distributed.Client(cluster, set_as_default=False) as client:
        for change, message in (
            ("import advisor; advisor.__version__ = '0.0.1'", "a worker has advisor 0.0.1"),
            ("import sys; sys.modules['advisor'] = None", "a worker does not have advisor"),
        ):
            client.run(exec, change, {})
            status, _, err = run("arena --agent random --games 2 --scheduler", cluster.scheduler_address)
            assert status == 2 and message in err


def test_a_scheduler_that_dies_is_reported():
    program = """if True:
        import distributed, time
        cluster = distributed.LocalCluster(
            n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address="127.0.0.1:0"
        )
        print(cluster.scheduler_address, flush=True)
        time.sleep(120)
    """
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as scheduler:
        try:
            address = scheduler.stdout.readline()
            with pytest.raises(advisor.InputError, match="was lost"), workers.open_pool(scheduler=address) as pool:
                for _ in pool.map(time.sleep, [0.05] * 600):
                    scheduler.kill()
        finally:
            scheduler.kill()
