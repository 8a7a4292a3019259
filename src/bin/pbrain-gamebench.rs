//! `gamebench engine gomoku --protocol gomocup`, under the name that Gomocup's managers look for.

fn main() -> std::process::ExitCode {
    let command = ["pbrain-gamebench", "engine", "gomoku", "--protocol", "gomocup"].map(Into::into);
    let args = command.into_iter().chain(std::env::args_os().skip(1));
    gamebench_app::run_with_args([gamebench_gomoku::game()], args)
}
