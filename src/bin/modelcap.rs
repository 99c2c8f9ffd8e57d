fn main() -> std::process::ExitCode {
    modelcap::cli::run()
}
