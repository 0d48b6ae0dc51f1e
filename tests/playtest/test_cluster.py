"""A real scheduler and two workers on loopback, in a folder that holds none of the game's files."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest

from gamedef.batches import cluster, runner
from gamedef.playtest.report import plan_study, playtest
from gamedef.source.diagnostics import UsageError
from planted_games import planted

distributed = pytest.importorskip("distributed")


@contextmanager
def dask(folder, *words):
    command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
    command += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def scheduler_in(folder):
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", "0", "--scheduler-file", str(file)) as process:
        for _ in range(1200):
            if file.exists() and file.read_text().rstrip().endswith("}"):
                break
            time.sleep(0.1)
        yield json.loads(file.read_text())["address"], process


def results(run):
    assert run.exit_code == 0, run.stderr
    return json.loads(run.stdout) | {"seconds": 0}


@pytest.mark.long
def test_a_cluster_from_start_to_finish(cli, roll_off, giant, pack, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cluster")
    table = [roll_off, "--backend", "interpreter", "--seed", 3, "--games", 60, "--format", "json"]
    with ExitStack() as stack:
        address, scheduler = stack.enter_context(scheduler_in(folder))
        with monkeypatch.context() as patch:
            patch.setattr(cluster, "WORKER_SECONDS", 0.2)
            assert "has no workers" in cli("playtest", *table, "--cluster", address).stderr

        words = ["worker", address, "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)]
        workers = [stack.enter_context(dask(folder, *words)) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)

        strike = pack("heroes: [{name: Elm, cards: [{name: Strike, effect: me.points += 2}]}]", "elms")
        replayed = [
            "playtest",
            *(120 if word == 60 else word for word in table),
            "--pack",
            strike,
            "--pick",
            "Elm",
        ]
        remote = results(cli(*replayed, "--cluster", address))
        assert remote == results(cli(*replayed))
        assert any(card["worth"] and card["worth"]["value"] > 0 for card in remote["settings"][0]["cards"])

        for command in (
            ["simulate"],
            ["simulate", "--seats", "smart,random"],
            ["playtest", "--players", "2,3"],
        ):
            words = [*command, *table, "--pack", giant]
            assert results(cli(*words, "--cluster", address)) == results(cli(*words))

        draft = planted(tmp_path_factory.mktemp("draft"), "draft", seed=1)
        words = [
            "playtest",
            draft.path,
            "--seats",
            "greedy",
            "--seed",
            3,
            "--games",
            1000,
            "--format",
            "json",
        ]
        remote = results(cli(*words, "--cluster", address))
        assert remote == results(cli(*words)) and remote["settings"][0]["cards"][0]["strength"]

        dealt = planted(tmp_path_factory.mktemp("dealt"), "dealt", seed=3, plants=["strong"], kinds=10)
        words = ["tune", dealt.path, "--goal", "cards", "--seats", "greedy", "--games", 24_000]
        words += ["--seed", 3, "--format", "json"]
        remote = results(cli(*words, "--cluster", address))
        assert remote == results(cli(*words)) and remote["best"] != remote["before"]["values"]

        faulty = pack("abilities: [{modify: score, to: value // head_start}]")
        failed = cli("playtest", *table, "--pack", faulty, "--cluster", address)
        assert failed.exit_code == 1 and "extra.yaml:4:" in failed.stderr

        study = plan_study(roll_off, packs=[giant], backend="interpreter")
        giant.unlink()
        monkeypatch.setattr(runner, "MAX_BATCH", 10)

        def killing(process):
            def progress(games, done):
                if 30 < games < 200:
                    process.kill()

            return progress

        remote = playtest(study, 300, seed=3, cluster=address, progress=killing(workers[0]))
        assert workers[0].poll() is not None and workers[1].poll() is None
        assert replace(remote, seconds=0) == replace(playtest(study, 300, seed=3), seconds=0)

        with pytest.raises(UsageError, match="was lost"):
            playtest(study, 10**6, cluster=address, progress=killing(scheduler))


@pytest.mark.parametrize("command", ["simulate", "playtest"])
@pytest.mark.long
def test_an_unreachable_scheduler(cli, roll_off, monkeypatch, command):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, but not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        result = cli(command, roll_off, "--cluster", address)
    assert result.exit_code == 2 and f"No Dask scheduler answers at {address}" in result.stderr


def test_without_dask_the_error_says_what_to_install(playtest_cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = playtest_cli("--cluster", "unused")
    assert result.exit_code == 2 and "gamedef[cluster]" in result.stderr
