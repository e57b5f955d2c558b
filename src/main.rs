fn main() -> std::process::ExitCode {
    maze_lsp::internal::run()
}
