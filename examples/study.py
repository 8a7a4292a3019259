"""The study of docs/experiments.md: what is each generic heuristic worth, in each game?"""

import gamebench

GAMES = [
    "amazons:size=6", "breakthrough", "chess", "connect4", "draughts", "einstein",
    "go:size=7,rules=tromp-taylor", "gomoku:rules=freestyle,size=9", "hex:size=7",
    "kalah", "lines-of-action", "othello", "pig",
]  # fmt: skip
GENERIC = ["material", "mobility", "centre", "edges", "corners", "advancement", "lines", "connectedness"]

# Each heuristic meets `zero` in the same search. A function of a board could join the list.
results = gamebench.match(
    GAMES,
    heuristics=["zero", "noise=random", *(f"{name}=generic.{name}" for name in GENERIC), "own=default"],
    gauntlet=True,
    nodes=500,
    pairs=40,
    max_plies=300,
    out="study-from-python.jsonl",
)
results.save("study.svg")

# The rows are from the side of `zero`.
table = results.to_pandas().pivot(index="game", columns="opponent", values="score")
print((100 * (1 - table)).round().to_string())
