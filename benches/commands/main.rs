//! Times every command and the library API on a small and a large generated library.
//! `cargo bench` uses 2,800 and 28,000 items; `cargo bench -- 300 3000` uses other sizes.

mod library;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const COMMANDS: [&str; 14] = [
    "check --format json",
    "check items/lem-77.md",
    "claims --format json",
    "graph --page page-5",
    "graph --item lem-77",
    "graph --cone lem-77",
    "graph --pages",
    "impact lem-77",
    "why lem-77 lem-1",
    "renumber --diff",
    "certify --out certificate.json",
    "verify certificate.json",
    "lean export --out Claims.lean",
    "site --drafts --out site",
];

/// The median of several runs, or one run of a slow job.
fn seconds(mut job: impl FnMut()) -> f64 {
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < 9 && start.elapsed().as_secs() < 2 {
        let run = Instant::now();
        job();
        times.push(run.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn timings(root: &Path) -> Vec<(&'static str, f64)> {
    let run = |line: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_proofcheck"));
        let status =
            command.current_dir(root).args(line.split(' ')).stdout(Stdio::null()).stderr(Stdio::null()).status();
        assert!(status.is_ok_and(|status| status.success()), "{line} failed");
    };
    let mut rows: Vec<_> = COMMANDS.into_iter().map(|line| (line, seconds(|| run(line)))).collect();
    let api = || {
        let (library, options) = proofcheck::open(root).expect("the library was just written");
        assert!(proofcheck::check(&library, &options).findings.is_empty());
    };
    rows.push(("API: open and check", seconds(api)));
    rows
}

fn main() -> std::io::Result<()> {
    let given: Vec<usize> = std::env::args().filter_map(|arg| arg.parse().ok()).collect();
    let sizes: [usize; 2] = given.try_into().unwrap_or([2_800, 28_000]);
    let mut columns = Vec::new();
    for items in sizes {
        let folder = tempfile::tempdir()?;
        library::write(folder.path(), items)?;
        columns.push(timings(folder.path()));
    }
    println!("| Command | {} items | Against `check` | {} items | Growth |\n|---|---|---|---|---|", sizes[0], sizes[1]);
    for ((name, small), (_, large)) in columns[0].iter().zip(&columns[1]) {
        println!("| `{name}` | {small:.3} s | {:.2} | {large:.2} s | {:.1} |", small / columns[0][0].1, large / small);
    }
    Ok(())
}
