//! The native tool, for authors and tests.

fn main() -> std::process::ExitCode {
    setpoint::run_command_line()
}
