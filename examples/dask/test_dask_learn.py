"""Tests the driver of `learn` on a cluster of two local workers. GAMEBENCH names the program."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file, save_file

from dask_learn import Learning, play_rounds
from dask_match import connect

PROGRAM = os.environ["GAMEBENCH"]


def test_the_number_of_shards_changes_nothing(tmp_path: Path) -> None:
    with connect(None, 2) as client:
        for shards in [1, 3]:
            play_rounds(client, Learning(PROGRAM, ("connect4",), 50, 20, shards), tmp_path / str(shards))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()
    with safe_open(tmp_path / "3", "numpy") as file:  # type: ignore[no-untyped-call, unused-ignore]
        assert json.loads(file.metadata()["gamebench"])["training"]["games"] == 50


def test_python_reads_and_writes_a_network(tmp_path: Path) -> None:
    network = tmp_path / "network"
    Learning(PROGRAM, ("othello",), 1, 1, 1).fit(network, [])
    with safe_open(network, "numpy") as file:  # type: ignore[no-untyped-call, unused-ignore]
        header = json.loads(file.metadata()["gamebench"])
    del header["crc32"]
    tensors = {name: np.zeros_like(tensor) for name, tensor in load_file(network).items()}
    tensors["0.hidden.bias"][0], tensors["0.value.weight"][0] = 1.0, 0.5
    save_file(tensors, network, {"gamebench": json.dumps(header)})
    command = [PROGRAM, "evaluate", "othello", "--heuristic", str(network.rename(tmp_path / "a.safetensors"))]
    assert json.loads(subprocess.check_output([*command, "--json"]))["value"] == 128
