//! Signals, timeouts, closed pipes and other ends that come early.

use crate::shell::{Shell, run, wait_until};

const ENDLESS: &str = "queens 30 -j 2";

#[test]
fn a_signal_stops_a_count_without_a_number() {
    let shell = Shell::new();
    for signal in ["INT", "TERM"] {
        let mut count = shell.start(&format!("exec pavane count {ENDLESS} --progress"));
        wait_until(|| count.stderr().contains("% done"));
        count.signal(signal);
        count.finish().exits(130).shows("").says("interrupted");
    }
}

#[test]
fn reading_is_stopped_too() {
    run("pavane count --timeout 0.05")
        .exits(3)
        .shows("")
        .says("timed out");

    // The shell's own open of the pipe returns only once the program has opened it.
    let shell = Shell::new();
    let line = "mkfifo pipe; pavane count pipe & exec 3> pipe; kill -s TERM $!; wait $!";
    shell.run(line).exits(130).shows("");
}

#[test]
fn a_signal_ends_a_run_whose_reader_has_stalled() {
    let line = format!(
        "mkfifo pipe; pavane solve {ENDLESS} --all > pipe & exec 3< pipe; read -u 3; sleep 0.3; kill $!; wait $!"
    );
    run(&line).exits(130);
}

#[test]
fn a_timeout_leaves_whole_lines() {
    let shell = Shell::new();
    shell
        .run("pavane solve queens 20 --all --json --timeout 0.5 | tail -n 100 > last")
        .exits(3);
    shell
        .run("pavane check queens 20 --solutions last")
        .prints("right: 100\nwrong: 0");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for verb in [
        "solve queens 20 --all",
        "sample queens 8 --limit 99999999999",
        "encode queens 300",
    ] {
        let ran = run(&format!("pavane {verb} | head -n 1")).exits(0);
        assert_eq!((ran.stdout.lines().count(), ran.stderr.as_str()), (1, ""));
    }
}

#[test]
fn a_result_appears_without_waiting_for_the_next() {
    let shell = Shell::new();
    let decode = shell.start("{ pavane solve queens 4 --json; cat; } | pavane decode queens 4");
    wait_until(|| decode.stdout().matches('Q').count() == 4);
}

#[test]
#[cfg(target_os = "linux")]
fn lost_output_is_an_error() {
    for verb in ["count", "solve", "solve --all", "encode"] {
        run(&format!("pavane {verb} queens 8 > /dev/full")).refuses("cannot write the output");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_a_refusal() {
    run("ulimit -v 150000; pavane solve queens 3000").refuses("memory");
    run("ulimit -v 150000; yes | pavane count").refuses("memory");
    run("truncate -s 5G huge.json; pavane count huge.json").refuses("the limit is");
}
