fn main() -> std::process::ExitCode {
    spellodds::command_line()
}
