"""Plays the shards of one gamebench match on a Dask cluster, and reports on them.

    pip install distributed
    python dask_match.py --out study -- connect4 -e alphabeta -e mcts --nodes 1000 --pairs 1000

Workers need the same build of gamebench and any file that the match names, but no shared folder for logs.
A lost worker's shard is played again, and the same command resumes an interrupted run.
"""

import argparse
import logging
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, KilledWorker, LocalCluster, as_completed
from distributed.client import ClosedClientError
from distributed.comm.core import CommClosedError


class MatchError(Exception):
    """gamebench refused or failed a shard."""


def call(command: Sequence[str | Path], task: str) -> subprocess.CompletedProcess[bytes]:
    """Runs gamebench for a `task`, which must succeed."""
    try:
        done = subprocess.run(command, capture_output=True, check=False)
    except OSError as error:
        raise MatchError(f"cannot start {command[0]}: {error.strerror}") from None
    if done.returncode != 0:
        messages = done.stderr.decode(errors="replace")
        raise MatchError(f"{task} ended with {done.returncode}: {messages.strip()}")
    return done


@dataclass(frozen=True)
class Match:
    """A `gamebench match` command, cut into shards."""

    program: str
    arguments: tuple[str, ...]
    shards: int

    def play(self, shard: int, log: str = "-") -> bytes:
        """Plays a shard into `log`, and returns what it prints: by default, the log itself.

        Writing to a pipe, gamebench ends by itself if the worker that reads it is killed.
        """
        options = ["--shard", f"{shard}/{self.shards}", "--jobs", "1", "--out", log]
        done = call([self.program, "match", *options, *self.arguments], f"shard {shard}")
        if log == "-":
            sys.stderr.write(done.stderr.decode(errors="replace"))
        return done.stdout


@contextmanager
def connect(scheduler: str | None, workers: int | None) -> Iterator[Client]:
    """A client of `scheduler`, or else of a cluster that only this machine can reach."""
    if scheduler is not None:
        with Client(scheduler) as client:
            yield client
        return
    with (
        LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def play_shards(client: Client, match: Match, folder: Path) -> list[Path]:
    """Plays the shards that `folder` lacks, and returns every shard's log."""
    folder.mkdir(parents=True, exist_ok=True)
    logs = {n: folder / f"shard-{n}-of-{match.shards}.jsonl" for n in range(1, match.shards + 1)}
    missing = {}
    for shard, log in logs.items():
        if log.exists():
            # It has nothing left to play, but gamebench refuses it if it is another experiment's.
            match.play(shard, str(log))
        else:
            missing[client.submit(match.play, shard, pure=False)] = log
    for count, future in enumerate(as_completed(missing), start=len(logs) - len(missing) + 1):
        log = missing.pop(future)
        draft = log.with_suffix(".partial")
        draft.write_bytes(future.result())
        draft.replace(log)
        print(f"{count}/{len(logs)} shards", file=sys.stderr)
    return list(logs.values())


def positive(text: str) -> int:
    """Reads a number from 1 up."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def add_cluster_options(parser: argparse.ArgumentParser) -> None:
    """Adds the options that say where the shards are played."""
    parser.add_argument("--shards", type=positive, default=32, help="the number of parts (default: 32)")
    parser.add_argument("--gamebench", default="gamebench", help="the program (default: gamebench)")
    cluster = parser.add_mutually_exclusive_group()
    cluster.add_argument("--scheduler", help="a running scheduler's address (default: a local cluster)")
    cluster.add_argument("--workers", type=positive, help="the local workers (default: one for each core)")


def reporting_failures(work: Callable[[], int]) -> int:
    """The exit code of `work`, or else 1 after a line that says what failed."""
    # Dask logs a traceback for each failure that it also raises.
    logging.disable(logging.ERROR)
    try:
        return work()
    except (CancelledError, ClosedClientError, CommClosedError):
        print("error: the Dask scheduler was lost; the same command resumes", file=sys.stderr)
        return 1
    except (MatchError, KilledWorker, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1


def main() -> int:
    """Runs the command line, and returns the exit code."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="the folder for the logs and report.html")
    add_cluster_options(parser)
    parser.add_argument("arguments", nargs="+", help="after --, the arguments of `gamebench match`")
    args = parser.parse_args()
    match = Match(args.gamebench, tuple(args.arguments), args.shards)

    def work() -> int:
        with connect(args.scheduler, args.workers) as client:
            logs = play_shards(client, match, args.out)
        report = [args.gamebench, "report", "--html", args.out / "report.html", "--", *logs]
        return subprocess.run(report, check=False).returncode

    return reporting_failures(work)


if __name__ == "__main__":
    sys.exit(main())
