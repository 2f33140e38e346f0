#![no_main]

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::time::Duration;

use pavane::{Format, PartResult, Problem, RowId, SearchError, Total};
use pavane_fuzz::brute_force;
use pavane_fuzz::puzzles::accepted;
use serde_json::{Value, json};

const MATRIX: &str = r#"{"primary": ["a", "b", {"name": "c", "min": 1, "max": 2}], "secondary": ["x"],
    "rows": [["a"], ["b"], ["c"], ["a", "b"], ["b", "c"], ["c", "x"],
        ["a", {"column": "x", "color": 1}], ["c", {"column": "x", "color": 1}]]}"#;

static PROBLEM: LazyLock<Problem> = LazyLock::new(|| Format::Json.read(MATRIX.as_bytes()).unwrap());
static SOLUTIONS: LazyLock<Vec<Vec<RowId>>> = LazyLock::new(|| brute_force(&PROBLEM));
static PATH: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::temp_dir().join(format!("pavane-fuzz-{}", std::process::id())));
/// The second line of a real checkpoint.
static BODY: LazyLock<Value> = LazyLock::new(|| {
    count().unwrap();
    let text = fs::read_to_string(&*PATH).unwrap();
    text.lines().nth(1).unwrap().parse().unwrap()
});

// The first byte says what the rest is.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((mode, bytes)) = bytes.split_first() else {
        return;
    };
    let fingerprint = BODY["problem"].to_string();
    let text = String::from_utf8_lossy(bytes);
    match mode {
        b'f' => _ = accepted(resume(bytes)),
        b'b' => _ = accepted(resume(sealed(&text.replace('@', &fingerprint)).as_bytes())),
        b'p' => merge(&text),
        _ => resume_branches(bytes),
    }
});

fn count() -> Result<Total, SearchError> {
    let mut solver = PROBLEM.solver();
    solver.threads(NonZeroUsize::MIN).memory(4096);
    solver.checkpoint(&*PATH, Duration::from_secs(60)).count()
}

fn resume(file: &[u8]) -> Result<Total, SearchError> {
    fs::write(&*PATH, file).unwrap();
    count().inspect_err(|_| assert_eq!(fs::read(&*PATH).unwrap(), file))
}

/// Puts a header with the right checksum above the body.
fn sealed(body: &str) -> String {
    let body = body.trim_end();
    let hashed = [&(body.len() as u64).to_le_bytes(), body.as_bytes()].concat();
    let checksum = format!("{:032x}", xxhash_rust::xxh3::xxh3_128(&hashed));
    let header = json!({"format": "pavane-checkpoint", "version": 1, "checksum": checksum});
    format!("{header}\n{body}\n")
}

/// Any list of branches has a known count. A byte is a row to take or leave, or ends a branch.
fn resume_branches(bytes: &[u8]) {
    let (mut branches, mut expected) = (Vec::new(), 7);
    for (weight, branch) in (1u64..9).zip(bytes.split(|&byte| byte >= 192)) {
        // A saved branch never decides a row twice.
        let mut branch = branch.to_vec();
        let mut is_decided = [false; 8];
        branch.retain(|byte| !std::mem::replace(&mut is_decided[usize::from(byte % 8)], true));
        let decisions = branch
            .iter()
            .map(|byte| (RowId::new(u32::from(byte % 8)), byte & 8 != 0));
        let agrees = |rows: &&Vec<_>| {
            decisions
                .clone()
                .all(|(row, take)| rows.contains(&row) == take)
        };
        expected += weight * SOLUTIONS.iter().filter(agrees).count() as u64;
        let decisions =
            decisions.map(|(row, take)| json!({if take { "take" } else { "leave" }: row}));
        let decisions = Value::from_iter(decisions);
        branches.push(json!({"decisions": decisions, "weight": weight.to_string(), "share": 0.1}));
    }
    let mut body = BODY.clone();
    body["total"] = "7".into();
    body["branches"] = branches.into();
    body["prefix"] = json!([]);
    body["sweep"] = bytes.len().is_multiple_of(2).into();
    let total = resume(sealed(&body.to_string()).as_bytes()).unwrap();
    assert_eq!(total.count, expected, "{body}");
}

fn merge(text: &str) {
    let results = text
        .lines()
        .filter_map(|line| serde_json::from_str(line).ok());
    let results: Vec<PartResult> = results.collect();
    match PartResult::merge(&results) {
        Ok(_) => assert_eq!(results.len(), results[0].part().of() as usize),
        Err(error) => assert!(error.culprits().iter().all(|&at| at < results.len())),
    }
}
