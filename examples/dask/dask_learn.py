"""Learns a network with the self-play of each round shared out over a Dask cluster.

    pip install distributed
    python dask_learn.py --out othello.safetensors --games 100000 -- othello

Workers need the same build of gamebench, but no shared folder. This machine does the fitting.
A lost worker's shard is played again, and the same command resumes an interrupted run.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from distributed import Client

from dask_match import add_cluster_options, call, connect, positive, reporting_failures

# The share of all games so far that a round is fitted to, the latest ones.
WINDOW = 0.4


@dataclass(frozen=True)
class Learning:
    """A `gamebench learn` command, whose rounds are cut into shards."""

    program: str
    arguments: tuple[str, ...]
    games: int
    round: int
    shards: int

    def command(self, network: Path, *options: str | Path) -> list[str | Path]:
        """The command for the network in this file."""
        return [
            self.program,
            "learn",
            *self.arguments,
            "--games",
            str(self.games),
            "--out",
            network,
            *options,
        ]

    def play(self, network: bytes, shard: int) -> bytes:
        """Plays a shard of the network's next round."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "network")
            path.write_bytes(network)
            options = ["--shard", f"{shard}/{self.shards}", "--round", str(self.round), "--jobs", "1"]
            return call(self.command(path, *options), f"shard {shard}").stdout

    def fit(self, network: Path, shards: list[Path]) -> int:
        """Fits the network, which is made if it is missing, and returns the games that it has seen."""
        answer = call(self.command(network, "--json", "--fit", *shards), "the fitting").stdout
        return int(json.loads(answer)["training"]["games"])


def play_rounds(client: Client, learning: Learning, network: Path) -> None:
    """Plays and fits until the network has seen all its games. The latest shards are kept beside it."""
    folder = network.with_name(network.name + ".shards")
    played = learning.fit(network, [])
    folder.mkdir(exist_ok=True)
    while played < learning.games:
        for path in folder.glob("*.shard"):
            if not (1 - WINDOW) * played <= int(path.name.split("-")[0]) < played:
                path.unlink()
        weights, numbers = network.read_bytes(), range(1, learning.shards + 1)
        futures = [client.submit(learning.play, weights, shard, pure=False) for shard in numbers]
        for shard, future in zip(numbers, futures, strict=True):
            (folder / f"{played:012}-{shard:06}.shard").write_bytes(future.result())
        played = learning.fit(network, sorted(folder.glob("*.shard")))
        print(f"{played}/{learning.games} games", file=sys.stderr)


def main() -> int:
    """Runs the command line, and returns the exit code."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="the network file")
    parser.add_argument("--games", type=positive, required=True, help="the games in all")
    parser.add_argument("--round", type=positive, default=1000, help="the games in a round (default: 1000)")
    add_cluster_options(parser)
    parser.add_argument("arguments", nargs="+", help="after --, the other arguments of `gamebench learn`")
    args = parser.parse_args()
    learning = Learning(args.gamebench, tuple(args.arguments), args.games, args.round, args.shards)

    def work() -> int:
        with connect(args.scheduler, args.workers) as client:
            play_rounds(client, learning, args.out)
        # Its budget is spent, so this only draws the curve and plays the final match.
        return subprocess.run(learning.command(args.out), check=False).returncode

    return reporting_failures(work)


if __name__ == "__main__":
    sys.exit(main())
