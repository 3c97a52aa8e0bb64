fn main() -> std::process::ExitCode {
    sharik::main()
}
