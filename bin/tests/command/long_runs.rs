//! Estimates, checkpoints and parts.

use std::time::Duration;
use std::{fs, thread};

use crate::shell::{Shell, run, wait_until};

#[test]
fn an_estimate_is_near_the_count_or_says_that_it_has_none() {
    let estimate = &run("pavane estimate queens 10 --seconds 0.3 --json")
        .exits(0)
        .json_lines()[0];
    let [mean, error] = ["mean", "error"].map(|key| estimate["solutions"][key].as_f64().unwrap());
    assert!(
        (mean - 724.0).abs() <= 6.0 * error && error < 200.0,
        "{estimate}"
    );
    assert!(
        run("pavane estimate queens 3 --seconds 0.01")
            .exits(0)
            .stdout
            .contains("no probe found a solution")
    );
}

#[test]
fn a_count_that_is_killed_a_hundred_times_ends_exact() {
    let mut kills = 0;
    // A fast machine may finish first, and then the count starts again.
    while kills < 100 {
        let shell = Shell::new();
        let line = |threads| {
            format!(
                "exec pavane count queens 14 --enumerate --checkpoint c --checkpoint-every 0.002 -j {threads}"
            )
        };
        let saved = || fs::read(shell.path("c")).ok();
        while kills < 100 {
            let before = saved();
            let mut count = shell.start(&line(1 + kills % 3));
            wait_until(|| saved() != before || count.has_ended());
            thread::sleep(Duration::from_micros(kills * 7919 % 3000));
            count.signal(if kills % 10 == 9 { "TERM" } else { "KILL" });
            let ran = count.finish();
            if ran.status == Some(0) {
                ran.prints("365596");
                break;
            }
            assert!(matches!(ran.status, None | Some(130)), "{ran:#?}");
            kills += 1;
        }
        shell.run(&line(2)).prints("365596").says("resuming");
    }
}

#[test]
fn a_timeout_saves_and_a_failed_save_keeps_the_last_checkpoint() {
    let shell = Shell::new();
    let count = "pavane count queens 20 --enumerate --checkpoint c";
    shell
        .run(&format!("{count} --timeout 0.3"))
        .exits(3)
        .shows("");
    let good = shell.read("c");

    // No file may grow, as on a full disk. The pipe is exempt.
    let full_disk =
        format!("(trap '' XFSZ; ulimit -f 0; {count} --checkpoint-every 0.01) 2>&1 | cat >&2");
    shell.run(&full_disk).refuses("File too large");
    assert_eq!(shell.read("c"), good);

    shell
        .run(&format!("{count} --timeout 0.3"))
        .exits(3)
        .says("resuming");
    assert_ne!(shell.read("c"), good);
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let shell = Shell::new();
    shell
        .run("pavane count queens 8 --checkpoint c")
        .prints("92");
    shell
        .run("pavane count queens 8 --checkpoint c")
        .prints("92");
    let good = shell.read("c");
    let shell = shell
        .with("cut", &good[..good.len() / 2])
        .with("edited", good.replace("92", "93"))
        .with("notes", "mine");
    std::fs::remove_file(shell.path("c.lock")).unwrap();
    for (problem, file) in [
        ("queens 9", "c"),
        ("queens 8 --force a1", "c"),
        ("queens 8 --distinct", "c"),
        ("queens 8 --part 0/2", "c"),
        ("queens 8", "cut"),
        ("queens 8", "edited"),
        ("queens 8", "notes"),
    ] {
        let before = shell.read(file);
        let ran = shell.run(&format!("pavane count {problem} --checkpoint {file}"));
        assert!(!ran.refuses("checkpoint").stderr.contains("resuming"));
        assert_eq!(shell.read(file), before);
        assert!(!shell.path(&format!("{file}.lock")).exists());
    }
}

#[test]
fn two_processes_cannot_share_a_checkpoint() {
    let shell = Shell::new();
    let line = "exec pavane count queens 20 -j 1 --checkpoint c --checkpoint-every 0.01";
    let _first = shell.start(line);
    wait_until(|| shell.path("c").exists());
    shell.run(line).refuses("another process");
}

fn count_in_parts(shell: &Shell, problem: &str, parts: u32, stem: &str) {
    for part in 0..parts {
        let threads = 1 + part % 2;
        shell
            .run(&format!(
                "pavane count {problem} --part {part}/{parts} -j {threads} --json > {stem}{part}"
            ))
            .exits(0);
    }
}

#[test]
fn parts_add_up() {
    for (problem, total) in [
        ("queens 10", "724"),
        ("queens 10 --distinct", "92"),
        ("knight 5x5", "1728"),
        ("examples/knuth.json", "1"),
    ] {
        let shell = Shell::new();
        count_in_parts(&shell, problem, 5, "p");
        shell.run("pavane merge p4 p2 p3 p1 p0").prints(total);
        shell
            .run("cat p? | pavane merge - --json")
            .prints(&format!(r#"{{"count": "{total}", "complete": true}}"#));
    }
    let every_part = "for i in 0 1 2; do pavane solve queens 9 --all --json --part $i/3; done";
    assert_eq!(
        run(&format!("{every_part} | sort")).stdout,
        run("pavane solve queens 9 --all --json | sort").stdout
    );
}

#[test]
fn merge_names_what_it_refuses() {
    let shell = Shell::new();
    count_in_parts(&shell, "queens 8", 3, "p");
    count_in_parts(&shell, "queens 9", 3, "other");
    count_in_parts(&shell, "queens 8", 2, "halves");
    shell
        .run("cp p1 again; pavane count queens 8 --json > whole")
        .exits(0);
    shell
        .run("pavane count queens 30 --part 2/3 --json --timeout 0.1 > unfinished")
        .exits(3);

    shell.run("pavane merge p0 p2").refuses("missing").says("1");
    shell.run("pavane merge p0 p1 p2 again").refuses("again");
    shell.run("pavane merge p0 p1 other2").refuses("other2");
    shell.run("pavane merge p0 halves1 p2").refuses("halves1");
    shell
        .run("pavane merge p0 p1 unfinished")
        .refuses("unfinished: this part is unfinished");
    shell
        .run("pavane merge whole")
        .refuses("whole: line 1: not a result");
    shell
        .run("pavane count queens 8 --part 0/1 | pavane merge -")
        .refuses("line 1: not a result of `count --part I/N --json`; each part needs both flags");
}

#[test]
fn a_part_that_is_dead_at_once_ends() {
    let matrix = r#"{"primary": ["a"], "rows": [[]]}"#;
    run(&format!(
        "echo '{matrix}' | pavane solve --all --force-index 0 --part 0/2"
    ))
    .prints("");
}
