//! Flags, help and the generated pages.

use crate::shell::{Shell, run};

const VERBS: [&str; 11] = [
    "solve",
    "count",
    "best",
    "sample",
    "estimate",
    "check",
    "encode",
    "decode",
    "merge",
    "completions",
    "man",
];

#[test]
fn flags_stand_anywhere_after_the_verb() {
    for line in [
        "pavane count --copies any -j 1 pack 4x4 dominoes",
        "pavane count pack --copies any 4x4 --timeout 100 dominoes",
        "pavane count pack 4x4 dominoes --quiet --copies=any",
    ] {
        run(line).prints("36");
    }
}

#[test]
fn flags_without_meaning_are_refused() {
    for (line, reason) in [
        ("count queens 8 --closed", "--closed is for `knight BOARD`"),
        ("count knight 5x5 --gaps", "--gaps is for `pack"),
        (
            "count examples/knuth.json --toroidal",
            "--toroidal is for `queens N`",
        ),
        ("count queens 8 --from dlx", "--from is for a matrix"),
        (
            "count examples/knuth.json --distinct",
            "--distinct is for a puzzle",
        ),
        (
            "solve examples/knuth.json --svg a.svg",
            "--svg is for a puzzle",
        ),
        ("count queens 8 --all", "--all"),
        ("count queens 8 --checkpoint-every 5", "--checkpoint"),
        ("count queens 8 --distinct --force a1", "--distinct"),
        ("count queens 8 --distinct --part 0/2", "add --json"),
        ("count queens 8 --quiet --progress", "--quiet"),
        ("solve queens 8 --part 0/2", "--all"),
        ("encode queens 8 --force a1", "--force"),
    ] {
        run(&format!("pavane {line}")).refuses(reason);
    }
}

#[test]
fn bad_words_and_values_are_refused() {
    for (line, reason) in [
        ("count queens", "expected `queens N`"),
        ("count queens eight", "not a number of queens"),
        ("count queen 8", "is not queens, sudoku, knight or pack"),
        ("count queens 99999999", "limit"),
        ("count missing.json", "missing.json: No such file"),
        ("count knight 5by5", "nor is that a size"),
        ("count pack 6x10 pentominos", "pentominoes"),
        ("count sudoku missing.txt", "missing.txt: No such file"),
        ("count sudoku sudoku.dat", "sudoku.dat: No such file"),
        ("count sudoku ../../nofile.TXT", "nofile.TXT: No such file"),
        ("count sudoku puzzles", "puzzles: No such file"),
        ("count sudoku 12..34....x....", "nor is that a Sudoku"),
        ("count sudoku 1234", "nor is that a Sudoku"),
        ("count examples/puzzles/calendar.txt", "(read as DLX): line"),
        ("queens 8", "a verb comes first"),
        ("count queens 8 --limit 0", "a whole number from 1"),
        ("solve queens 4 --svg -", "--svg needs a file"),
        (
            "check queens 4 --solutions examples/puzzles/sudoku.txt",
            "line 1: not a line of `solve --json`",
        ),
        ("count queens 8 --timeout=-1", "seconds"),
        ("count queens 8 --threads 0", "--threads"),
        ("count queens 8 --part 4/4", "--part"),
        ("decode sudoku", "standard input"),
    ] {
        run(&format!("pavane {line}")).refuses(reason);
    }
}

#[test]
fn each_help_ends_with_an_example_that_works() {
    let shell = Shell::new();
    for verb in VERBS {
        let help = shell.run(&format!("pavane {verb} --help")).exits(0).stdout;
        let (_, example) = help.rsplit_once("Example:\n").expect(verb);
        assert!(example.contains(&format!("pavane {verb} ")), "{example}");
        shell
            .run(&format!(
                "HOME=$PWD; mkdir -p .local/share/bash-completion/completions; {example}"
            ))
            .exits(0);
    }
}

#[test]
fn completions_and_man_pages_know_the_flags() {
    let shell = Shell::new();
    assert!(
        shell
            .run("pavane completions zsh")
            .exits(0)
            .stdout
            .contains("--checkpoint-every")
    );
    assert!(
        shell
            .run("pavane man")
            .exits(0)
            .stdout
            .contains(".TH pavane 1")
    );
    shell.run("pavane man --into pages").prints("");
    assert!(
        shell
            .read("pages/pavane-count.1")
            .contains(r"checkpoint\-every")
    );
}

#[test]
fn only_results_go_to_standard_output() {
    run("pavane count queens 8 --stats")
        .prints("92")
        .says("nodes")
        .says("time");
    assert_eq!(run("pavane count queens 8").stderr, "");
}

#[test]
fn text_that_is_no_matrix_is_not_counted_as_one() {
    run("echo hello world | pavane count").refuses("there are no rows");
    run("echo a b > m.dlx; pavane count m.dlx").prints("0");
    for line in [
        "echo 12..34.......... | pavane count",
        "pavane solve 12..34..........",
        "pavane count examples/puzzles/sudokus.txt",
        "pavane count examples/puzzles/sudoku.txt",
        "echo [[1,2,0,0],[3,4,0,0],[0,0,0,0],[0,0,0,0]] | pavane count",
    ] {
        run(line).refuses("write `sudoku ");
    }
}

#[test]
fn no_output_overwrites_an_input() {
    let (puzzle, regions) = ("1...............", "aabbaabbccddccdd");
    let shell = Shell::new().with("s", puzzle).with("r", regions);
    for line in [
        "pavane solve sudoku s --svg s",
        "pavane sample sudoku --svg ./s < s",
        "ln s link; pavane solve sudoku s --svg link",
        "pavane solve sudoku s --regions r --svg r",
        "pavane count sudoku s --checkpoint s",
    ] {
        shell.run(line).refuses("which is an input");
    }
    assert_eq!([shell.read("s"), shell.read("r")], [puzzle, regions]);
}

#[test]
fn every_reader_takes_joined_files_and_names_another_encoding() {
    let shell = Shell::new().with("wide", b"\xff\xfe{\0}\0");
    for verb in [
        "count",
        "count sudoku",
        "merge -",
        "decode queens 4",
        "check queens 4 --solutions -",
    ] {
        shell
            .run(&format!("pavane {verb} < wide"))
            .refuses("the text is not UTF-8; save it");
    }
    let joined = |verb| {
        format!(
            r"for i in 0 1; do printf '\xef\xbb\xbf'; pavane {verb} queens 6 --part $i/2 --json; done"
        )
    };
    run(&format!("{} | pavane merge -", joined("count"))).prints("4");
    run(&format!(
        "{} | pavane check queens 6 --solutions -",
        joined("solve --all")
    ))
    .prints("right: 4\nwrong: 0");
}
