import _thread
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from games import TicTacToe

import gamebench
from gamebench import Engine, Game


def test_python_learns_the_network_that_the_program_learns(tmp_path: Path) -> None:
    game, ours, theirs = Game("hex", size=4), tmp_path / "a.safetensors", tmp_path / "b.safetensors"
    assert gamebench.learn(game, ours, games=20, jobs=1, verify=0)["training"]["games"] == 20
    command = ["learn", str(game), "--games=20", "--jobs=1", "--verify=0", f"--out={theirs}"]
    subprocess.run([sys.executable, "-m", "gamebench", *command], check=True, capture_output=True)
    boards = [game.board(move) for move in ("a1", "b3", "c2 b2")]
    values = [Engine(network=ours).value(board) for board in boards]
    assert values == [
        row[f"value_{theirs}"]
        for row in gamebench.evaluate(game, [theirs], positions=boards, solve=False).positions
    ]
    assert values != [Engine().value(board) for board in boards]


def test_a_game_written_in_python_is_learned(tmp_path: Path) -> None:
    game, out = Game(TicTacToe()), tmp_path / "network.safetensors"
    gamebench.learn(game, out, games=20, verify=0)
    assert Engine(network=out).search(game.board("0_0 1_1 0_1"), depth=2).best_move == "0_2"


def test_ctrl_c_ends_learning(tmp_path: Path) -> None:
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        gamebench.learn("connect4", tmp_path / "network.safetensors")
