import json
import subprocess
import sys
from pathlib import Path

import pytest

import gamebench
from gamebench import Engine, Results


def test_a_match_is_the_one_that_the_program_plays() -> None:
    heard = []
    results = gamebench.match(
        ["connect4", gamebench.Game("hex", size=5)],
        [Engine("mcts", exploration=1), "random"],
        nodes=[20, 200],
        pairs=4,
        seed=3,
        progress=lambda played, planned: heard.append((played, planned)),
    )
    command = (
        "match connect4 hex:size=5 -e mcts:exploration=1 -e random --nodes 20,200 --pairs 4 --seed 3 --json"
    )
    printed = json.loads(subprocess.check_output([sys.executable, "-m", "gamebench", *command.split()]))
    assert [game["pairings"] for game in results.to_dict()["games"]] == [
        game["pairings"] for game in printed["games"]
    ]
    assert heard == [(played, 32) for played in range(1, 33)]


def test_results_are_tables_for_pandas() -> None:
    engines = [Engine(name="-deep", depth=4), Engine("random", name="007"), Engine(name="NA", depth=1)]
    results = gamebench.match("connect4", engines, pairs=5)
    pairings, games = results.to_pandas(), results.games.to_pandas()
    assert list(pairings.engine + " " + pairings.opponent) == ["-deep 007", "-deep NA", "007 NA"]
    assert list(pairings.wins + pairings.draws + pairings.losses) == [10] * 3
    assert pairings.score[0] > 0.8
    assert len(games) == 30
    assert (games.first_moves + games.second_moves + games.opening == games.moves.map(len)).all()
    assert results.ratings.to_pandas().set_index("engine").wins.idxmax() == "-deep"
    assert "-deep" in repr(results)


def test_a_log_resumes_and_no_report_replaces_it(tmp_path: Path) -> None:
    log, played = tmp_path / "log.json", list[int]()
    gamebench.match("connect4", heuristics=["threats", "zero"], depth=2, pairs=2, out=log)
    results = gamebench.match(
        "connect4",
        heuristics=["threats", "zero"],
        depth=2,
        pairs=3,
        out=log,
        progress=lambda n, _: played.append(n),
    )
    assert (played, len(results.games)) == ([5, 6], 6)
    assert Results.read(log).pairings == results.pairings
    results.save(tmp_path / "report.HTML")
    assert (tmp_path / "report.HTML").read_text(encoding="utf-8") == results.to_html()
    with pytest.raises(ValueError, match="this is a match log"):
        results.save(log)
    with pytest.raises(FileNotFoundError, match="missing"):
        Results.read(tmp_path / "missing")


def test_names_stay_text_in_a_notebook() -> None:
    results = gamebench.match("connect4", [Engine("random", name='"><script>'), "random"], pairs=1)
    assert "<script" not in results._repr_html_()
    assert results.pairings[0]["engine"] == '"><script>'


def test_wrong_options_are_named() -> None:
    with pytest.raises(ValueError, match="--gantlet"):
        gamebench.match("connect4", ["random", "mcts"], gantlet=True)
    with pytest.raises(ValueError, match="at least two engines"):
        gamebench.match("connect4", ["random"])


def test_heuristics_are_compared_with_the_solver() -> None:
    game = gamebench.Game("connect4", width=5, height=4)
    solver = gamebench.Solver(game, table_mb=8)
    evaluation = gamebench.evaluate(
        game, [gamebench.Heuristic(solver.solve, name="oracle"), "zero"], positions=30
    )
    assert [row["value_oracle"] for row in evaluation.positions] == [
        100 * row["score"] for row in evaluation.positions
    ]
    overall = {row["heuristic"]: row for row in evaluation.agreements}
    assert (overall["oracle"]["sign_accuracy"], overall["zero"]["sign_accuracy"]) == (1, 0.5)
    given = gamebench.evaluate(game, positions=[game.board("3"), "33"])
    assert [row["ply"] for row in given.positions] == [1, 2]


def test_tuning_writes_weights_that_an_engine_takes(tmp_path: Path) -> None:
    out = tmp_path / "columns.toml"
    tuned = gamebench.tune("connect4", out, heuristic="columns", generations=2, pairs=2, nodes=50, verify=2)
    assert tuned["finished"]
    value = Engine(weights=out).value(gamebench.Game("connect4").board("4"))
    assert value == pytest.approx(-list(tuned["weights"].values())[3], abs=1)
