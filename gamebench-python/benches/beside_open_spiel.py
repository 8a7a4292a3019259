"""Single moves and MCTS from Python, beside OpenSpiel on the same games, in processor time."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel

import gamebench

GAMES = {
    "connect4": "connect_four",
    "othello": "othello",
    "hex:size=11,swap=false": "hex(board_size=11)",
    "breakthrough": "breakthrough",
    "go:size=9,rules=tromp-taylor": "go(board_size=9)",
    "kalah": "mancala",
    "lines-of-action": "lines_of_action",
    "chess": "chess",
}
ROUNDS = 5
SECONDS = 0.1
SIMULATIONS = 2000


def our_random_game(game: gamebench.Game, choose: Callable[[list[str]], str] = random.choice) -> int:
    board, moves = game.board(), 0
    while not board.is_over:
        board.play(choose(board.legal_moves()))
        moves += 1
    return moves


def their_random_game(game: Any, choose: Callable[[list[int]], int] = random.choice) -> int:
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(choose(state.legal_actions()))
        moves += 1
    return moves


def our_search(game: gamebench.Game, engine: gamebench.Engine) -> int:
    engine.new_game(random.getrandbits(32))
    return engine.search(game.board(), nodes=SIMULATIONS).nodes


def their_search(game: Any) -> int:
    rollouts = pyspiel.RandomRolloutEvaluator(1, random.getrandbits(31))
    bot = pyspiel.MCTSBot(game, rollouts, 2, SIMULATIONS, 1000, True, random.getrandbits(31), False)
    return int(bot.mcts_search(game.new_initial_state()).explore_count)


def rate(work: Callable[[], int]) -> float:
    started, done = time.process_time(), 0
    while (spent := time.process_time() - started) < SECONDS:
        done += work()
    return done / spent


def compare(ours: Callable[[], int], theirs: Callable[[], int]) -> str:
    """The median rates, and the median ratio of rounds that follow each other at once."""
    ours()
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    own, other = (statistics.median(rates) for rates in zip(*rounds, strict=True))
    return f"{own:,.0f} | {other:,.0f} | {statistics.median(a / b for a, b in rounds):.1f}"


def main() -> None:
    print("| Game | Moves a second | OpenSpiel | Ratio | Simulations a second | OpenSpiel | Ratio |")
    print("|---|---|---|---|---|---|---|")
    for our_name, their_name in GAMES.items():
        ours, theirs = gamebench.Game(our_name), pyspiel.load_game(their_name)
        moves = compare(
            lambda: sum(our_random_game(ours) for _ in range(20)),  # noqa: B023
            lambda: sum(their_random_game(theirs) for _ in range(20)),  # noqa: B023
        )
        # As theirs: plain UCT with one uniformly random playout a simulation. Only Go's own are heavier.
        engine = gamebench.Engine("mcts", guide=ours.name != "go", rave=False, exploration=1)
        simulations = compare(partial(our_search, ours, engine), partial(their_search, theirs))
        print(f"| {ours.name} | {moves} | {simulations} |", flush=True)


if __name__ == "__main__":
    main()
