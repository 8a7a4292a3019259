"""Drives `gamebench engine chess --protocol uci` with python-chess, as a GUI would."""

import logging
import sys

import chess
from chess.engine import INFO_ALL, Limit, Mate, SimpleEngine


class Complaints(logging.Handler):
    """python-chess only logs what it cannot read."""

    heard = []

    def emit(self, record):
        self.heard.append(record.getMessage())


logging.getLogger("chess.engine").addHandler(Complaints(logging.WARNING))

with SimpleEngine.popen_uci([sys.argv[1], "engine", "chess", "--protocol", "uci"], timeout=60) as engine:
    engine.configure({"Hash": 8, "Threads": 1})

    # It claims no draw, so a game may go on past a third repetition and past fifty moves.
    clock = Limit(white_clock=1, black_clock=1, white_inc=0.01, black_inc=0.01, remaining_moves=40)
    for game, (limit, ponder) in enumerate([(Limit(nodes=2000), False), (Limit(depth=2), True), (clock, False)]):
        board = chess.Board()
        while not board.is_game_over():
            played = engine.play(board, limit, game=game, ponder=ponder, info=INFO_ALL)
            assert played.move in board.legal_moves and "string" not in played.info, (board.fen(), played)
            board.push(played.move)

    for fen, mate in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8"),
        ("2rkr3/2p1p3/8/8/8/8/8/R3K3 w Q - 0 1", "e1c1"),
        ("6nb/5Ppk/7p/7P/8/8/8/K7 w - - 0 1", "f7f8n"),
    ]:
        board = chess.Board(fen)
        lines = engine.analyse(board, Limit(depth=3), multipv=3)
        assert len({line["pv"][0] for line in lines}) == 3, lines
        only = engine.analyse(board, Limit(depth=3), root_moves=[chess.Move.from_uci(mate)])
        assert only["pv"][0].uci() == mate and only["score"].relative == Mate(1), only
        assert only["wdl"].relative.expectation() == 1, only

    with engine.analysis(chess.Board()) as endless:
        assert any(info.get("depth", 0) >= 4 for info in endless)

assert not Complaints.heard, Complaints.heard
