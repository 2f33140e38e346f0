//! Files that earlier builds wrote must keep opening. There is a sample of each format version.

use std::time::Duration;

use pavane::PartResult;

use crate::problems::queens;

#[test]
fn a_version_1_checkpoint_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, problem) = (folder.path().join("count"), queens(14));
    std::fs::write(&path, include_str!("stored/queens-14.v1.checkpoint")).unwrap();
    let mut solver = problem.solver();
    assert_eq!(
        solver
            .enumerate(true)
            .checkpoint(path, Duration::MAX)
            .count()
            .unwrap()
            .count,
        365_596
    );
}

#[test]
fn version_1_parts_merge() {
    let lines = include_str!("stored/queens-14.v1.parts").lines();
    let results: Vec<PartResult> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(PartResult::merge(&results).unwrap(), 365_596);
}
