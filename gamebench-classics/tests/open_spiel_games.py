"""Prints random games of OpenSpiel in gamebench's notation, a JSON object a line.

A turn holds the mover, every legal move and the move played. The result is 1 if the first player won, -1 if the
second did, 0 for a draw, and null where OpenSpiel stops by a drawing rule of its own.
"""

import collections
import json
import random
import re

import pyspiel

# Our name, OpenSpiel's, and the number of games.
GAMES = [
    ("amazons", "amazons", 10),
    ("breakthrough", "breakthrough", 200),
    ("chess", "chess", 100),
    ("draughts", "checkers", 400),
    ("hex:size=3,swap=true", "hex(board_size=3,swap=true)", 200),
    ("hex:size=11,swap=true", "hex(board_size=11,swap=true)", 50),
    ("hex:size=19,swap=false", "hex(board_size=19,swap=false)", 5),
    ("kalah", "mancala", 500),
    ("lines-of-action", "lines_of_action", 200),
    ("othello", "othello", 300),
]


def draughts_number(square):
    """OpenSpiel's first player starts at the bottom, and square 1 is on that side."""
    return str(4 * (int(square[1]) - 1) + (ord("h") - ord(square[0])) // 2 + 1)


def name_move(game, steps):
    if game == "amazons":
        squares = (re.findall(r"\d+", step) for step in steps)
        return "-".join(f"{chr(96 + int(column))}{11 - int(row)}" for row, column in squares)
    if game == "draughts":
        return "-".join(map(draughts_number, [steps[0][:2]] + [step[2:] for step in steps]))
    if game == "breakthrough":  # OpenSpiel's first player starts at the top.
        return steps[0].translate(str.maketrans("12345678", "87654321"))
    if game == "kalah":
        return ".abcdef.ghijkl"[int(steps[0])]
    return steps[0]


def whole_moves(game, state, steps=(), actions=()):
    """Joins the steps into which OpenSpiel splits an amazon's move and a run of jumps."""
    for action in state.legal_actions():
        path = (*steps, state.action_to_string(action)), (*actions, action)
        if game == "draughts":
            goes_on = state.child(action).current_player() == state.current_player()
        else:
            goes_on = game == "amazons" and len(steps) < 2
        if goes_on:
            yield from whole_moves(game, state.child(action), *path)
        else:
            yield name_move(game, path[0]), path[1]


def play(game, state, rng):
    first, turns, seen = state.current_player(), [], collections.Counter()
    while not state.is_terminal():
        if game == "draughts":  # OpenSpiel has no rule against repetition here.
            position = str(state), state.current_player()
            seen[position] += 1
            if seen[position] == 3:
                return turns, 0
        moves = dict(whole_moves(game, state))
        played = rng.choice(list(moves))
        turns.append((int(state.current_player() != first), list(moves), played))
        for action in moves[played]:
            state.apply_action(action)
    result = int(state.returns()[first])
    return turns, None if result == 0 and game in ("draughts", "lines-of-action") else result


def main():
    for game, theirs, count in GAMES:
        for seed in range(count):
            turns, result = play(game, pyspiel.load_game(theirs).new_initial_state(), random.Random(seed))
            print(json.dumps({"game": game, "seed": seed, "turns": turns, "result": result}))


if __name__ == "__main__":
    main()
