//! The `gamebench` program.

fn main() -> std::process::ExitCode {
    let games = [gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()];
    gamebench_app::run(games.into_iter().chain(gamebench_classics::games()))
}
