//! Modelcap's command-line program.

// A large catalog takes many small allocations. With the system's allocator, they cost a quarter of the run
// time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    modelcap::cli::run()
}
