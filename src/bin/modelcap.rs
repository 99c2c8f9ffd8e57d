// A large catalog is many small allocations, and the system's allocator spends a quarter of a run on them.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    modelcap::cli::run()
}
