//! Runs every `console` block of the README and the docs.
//!
//! A line that starts with `$ ` is a command, and the lines up to the next are its standard
//! output. `...` alone stands for any lines, and at the end of a line for the rest of it. The
//! commands of a page share one folder, in which the repository's `examples` and `docs` are found.

use std::fs;

use crate::shell::{Shell, repository};

#[test]
fn commands_print_what_the_docs_show() {
    let docs = fs::read_dir(repository().join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = docs.chain([repository().join("README.md")]);
    let mut commands_run = 0;
    for page in
        pages.filter(|page| page.is_file() && page.extension().is_some_and(|end| end == "md"))
    {
        let shell = Shell::new();
        // A copy, since a command may redraw one of the pictures.
        shell
            .run(&format!(
                "cp -R '{}' docs",
                repository().join("docs").display()
            ))
            .exits(0);
        for (command, shown) in commands(&fs::read_to_string(&page).unwrap()) {
            let ran = shell.run(&command);
            let printed: Vec<_> = ran.stdout.trim_end().lines().map(str::trim_end).collect();
            // A command that shows no output must at least succeed.
            let is_right =
                matches(&shown, &printed) && (!shown.is_empty() || ran.status == Some(0));
            assert!(
                is_right,
                "{}: `{command}` printed\n{}{}",
                page.display(),
                ran.stdout,
                ran.stderr
            );
            commands_run += 1;
        }
    }
    assert!(commands_run > 0);
}

/// Each command with the lines that it is shown to print.
fn commands(page: &str) -> Vec<(String, Vec<&str>)> {
    let mut commands: Vec<(String, Vec<&str>)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block
            .lines()
            .map(str::trim_end)
            .take_while(|&line| line != "```")
        {
            match (line.strip_prefix("$ "), commands.last_mut()) {
                (Some(command), _) => commands.push((command.into(), Vec::new())),
                (None, Some((command, _))) if is_unfinished(command) => {
                    *command += &format!("\n{line}")
                }
                (None, last) => last.expect("a block starts with a command").1.push(line),
            }
        }
    }
    for (_, shown) in &mut commands {
        while shown.pop_if(|line| line.is_empty()).is_some() {}
    }
    commands
}

fn is_unfinished(command: &str) -> bool {
    command.ends_with(['\\', '|']) || command.contains("<<EOF") && !command.ends_with("\nEOF")
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match (shown, printed) {
        (["...", rest @ ..], _) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        ([wanted, shown @ ..], [line, printed @ ..]) => {
            let is_start = wanted
                .strip_suffix("...")
                .is_some_and(|start| line.starts_with(start));
            (wanted == line || is_start) && matches(shown, printed)
        }
        _ => shown.is_empty() && printed.is_empty(),
    }
}

#[test]
fn elisions_match_only_what_they_should() {
    assert!(matches(&["a", "...", "d..."], &["a", "b", "c", "done"]));
    assert!(!matches(&["a", "...", "c"], &["a", "b", "c", "d"]));
    assert!(!matches(&["a", "b"], &["a"]));
}
