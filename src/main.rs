use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    // As one of the workers, this thread shares their heaps instead of warming up its own. Any pool will do otherwise.
    let _ = rayon::ThreadPoolBuilder::new().use_current_thread().build_global();
    proofcheck::cli::run()
}
