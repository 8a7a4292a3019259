//! The `gamebench` program.

fn main() -> std::process::ExitCode {
    gamebench_app::run([gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()])
}
