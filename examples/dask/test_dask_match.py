"""Tests the driver on a cluster of two local workers. GAMEBENCH names the program."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import psutil
import pytest
from distributed import Client

from dask_match import Match, connect, play_shards

T = TypeVar("T")

PROGRAM = os.environ["GAMEBENCH"]
ARGUMENTS = ("connect4", "-e", "alphabeta", "-e", "mcts", "--nodes", "300", "--pairs", "30")


def pairings(*arguments: str | Path) -> object:
    done = subprocess.run([PROGRAM, *arguments, "--json"], capture_output=True, check=True)
    return json.loads(done.stdout)["games"][0]["pairings"]


def wait_for(find: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        if found := find():
            return found
        time.sleep(0.05)
    raise TimeoutError


def stalling_program(folder: Path) -> Path:
    """gamebench, except that shard 4 stalls on its first try until its worker is gone."""
    script = folder / "stalling"
    script.write_text(
        f"""#!/bin/sh
        if [ "$3" = 4/6 ] && mkdir "$0.tried" 2>/dev/null; then
            touch "$0.tried/$$"
            while kill -0 $PPID 2>/dev/null; do sleep 0.05; done
        fi
        exec {shlex.quote(PROGRAM)} "$@"
        """
    )
    script.chmod(0o755)
    return script


def has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


def test_a_killed_worker_changes_nothing(tmp_path: Path) -> None:
    with ThreadPoolExecutor() as threads, connect(None, 2) as client:
        workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]
        sockets = [socket for process in [psutil.Process(), *workers] for socket in process.net_connections()]
        assert len(workers) == 2
        assert {socket.laddr[0] for socket in sockets if socket.laddr} == {"127.0.0.1"}

        match = Match(str(stalling_program(tmp_path)), ARGUMENTS, 6)
        run = threads.submit(play_shards, client, match, tmp_path)
        marker = wait_for(lambda: next(tmp_path.glob("stalling.tried/*"), None))
        orphan = psutil.Process(int(marker.name))
        [worker] = [worker for worker in workers if worker.pid == orphan.ppid()]
        worker.kill()
        logs = run.result(timeout=240)

    wait_for(lambda: has_ended(orphan))
    assert sum(len(log.read_text().splitlines()) - 1 for log in logs) == 60
    assert pairings("report", *logs) == pairings("match", *ARGUMENTS)


def test_the_command_resumes_on_a_given_scheduler(tmp_path: Path) -> None:
    with connect(None, 1) as client:

        def drive(seed: str) -> subprocess.CompletedProcess[str]:
            driver = [sys.executable, str(Path(__file__).with_name("dask_match.py")), "--gamebench", PROGRAM]
            cluster = ["--scheduler", client.scheduler_info()["address"], "--shards", "2"]
            match = ["connect4", "-e", "random", "-e", "random", "--pairs", "5", "--seed", seed]
            command = [*driver, *cluster, "--out", str(tmp_path), "--", *match]
            return subprocess.run(command, capture_output=True, text=True, check=False)

        assert "connect4: 10 games" in drive("1").stdout
        (tmp_path / "shard-2-of-2.jsonl").unlink()
        resumed = drive("1")
        assert "connect4: 10 games" in resumed.stdout
        assert "1/2 shards" not in resumed.stderr
        assert "different experiment" in drive("2").stderr
    assert (tmp_path / "report.html").exists()


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_lost_scheduler_is_one_line(tmp_path: Path, ending: signal.Signals) -> None:
    contact = tmp_path / "scheduler.json"
    dask = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--scheduler-file", str(contact)]
    local = ["--host", "127.0.0.1", "--port", "0", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen([*dask, *local], stderr=subprocess.DEVNULL) as scheduler:
        try:
            with Client(scheduler_file=str(contact), timeout=120) as client:
                driver = [sys.executable, str(Path(__file__).with_name("dask_match.py"))]
                options = ["--scheduler", client.scheduler_info()["address"], "--out", str(tmp_path)]
                run = subprocess.Popen(
                    [*driver, *options, "--", *ARGUMENTS], stderr=subprocess.PIPE, text=True
                )
                wait_for(lambda: client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)))
            scheduler.send_signal(ending)
            messages = run.communicate(timeout=120)[1]
        finally:
            scheduler.kill()
    assert (run.returncode, messages) == (1, "error: the Dask scheduler was lost; the same command resumes\n")
