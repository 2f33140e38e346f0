//! Times `pavane count` beside other programs on a folder of DLX files, checks that the counts
//! agree, and prints a Markdown table.
//!
//! ```text
//! cargo build --release
//! cargo bench --bench side_by_side -- FOLDER PEER... --args "--enumerate -j 1"
//! ```

mod program;
mod table;

use std::{
    error::Error,
    fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use clap::Parser;
use program::{Outcome, Program};
use table::Table;

#[derive(Parser)]
#[command(about = "Times pavane beside other exact-cover programs")]
struct Options {
    /// A folder of .dlx files
    folder: Option<PathBuf>,
    /// Programs that read a problem on standard input and print "Altogether N solutions"
    peers: Vec<PathBuf>,
    /// The program to measure
    #[arg(long, default_value = "target/release/pavane")]
    pavane: PathBuf,
    /// The flags that follow `pavane count`
    #[arg(long, default_value = "--enumerate -j 1", allow_hyphen_values = true)]
    args: String,
    /// Seconds after which a run is stopped; a peer's time is then a lower bound
    #[arg(long, default_value_t = 120)]
    timeout: u64,
    /// Stop each peer as soon as it is slower than an earlier one
    #[arg(long)]
    race: bool,
    /// How often a run of under a second is made; the fastest counts
    #[arg(long, default_value_t = 5)]
    repeats: u32,
    /// Only the files whose names contain one of these
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let Some(folder) = &options.folder else {
        eprintln!("side_by_side needs a folder of problems and peers: see --help");
        return Ok(());
    };
    let pavane = Program::pavane(&options.pavane, &options.args);
    let peers: Vec<_> = options
        .peers
        .iter()
        .map(|path| Program::peer(path))
        .collect();
    let timeout = Duration::from_secs(options.timeout);

    let mut table = Table::start(peers.iter().map(Program::name).collect());
    for (name, file) in problems(folder, &options.only)? {
        let ours = pavane.measure(&file, timeout, options.repeats)?;
        if matches!(ours, Outcome::Failed) {
            return Err(format!("pavane failed on {name}").into());
        }
        let mut limit = timeout;
        let mut theirs = Vec::new();
        for peer in &peers {
            let outcome = peer.measure(&file, limit, options.repeats)?;
            if options.race {
                limit = outcome.time().unwrap_or(limit);
            }
            if let (Some(ours), Some(count)) = (ours.count(), outcome.count())
                && ours != count
            {
                let peer = peer.name();
                return Err(format!("{name}: pavane counts {ours} and {peer} {count}").into());
            }
            theirs.push(outcome);
        }
        table.add(&name, &ours, &theirs);
    }
    table.finish();
    Ok(())
}

/// The names and paths of the chosen DLX files, in order.
fn problems(folder: &Path, only: &[String]) -> io::Result<Vec<(String, PathBuf)>> {
    let mut problems = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if let Some(name) = entry.file_name().to_string_lossy().strip_suffix(".dlx")
            && (only.is_empty() || only.iter().any(|wanted| name.contains(wanted)))
        {
            problems.push((name.to_owned(), entry.path()));
        }
    }
    problems.sort();
    Ok(problems)
}
