//! Every game as a static site: `gamebench site examples/site --out site`.

gamebench_session::site!(
    [gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()]
        .into_iter()
        .chain(gamebench_classics::games())
);
