//! `pavane decode`

use clap::Args;

use crate::failure::{About, Result, Status};
use crate::input::{Claim, Input, Need, ProblemFlags, Source};
use crate::output::{self, Caption, Lane, PrintFlags, Printer, Verdict};

#[derive(Args)]
#[command(
    after_help = "Example:\n  pavane encode queens 8 | pavane solve --json | pavane decode queens 8"
)]
pub struct Decode {
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    print: PrintFlags,
}

impl Decode {
    pub fn run(&self) -> Result {
        self.problem.leave_stdin_free()?;
        let input = self.problem.load(Need::WholeFile)?;
        self.print
            .with_printer(&self.problem, &input, |printer| decode(&input, printer))
    }
}

fn decode(input: &Input, printer: &Printer) -> Result {
    let lane = Lane::new();
    let wants_blank_lines = !printer.json && input.several().is_none();
    let mut has_shown = false;
    Claim::for_each(&Source::Stdin, input, |claim, index, place| {
        let Some(mut rows) = claim.rows else {
            let verdict = claim.status.unwrap_or(Verdict::None);
            lane.append(|out| output::write_verdict(index, verdict, printer.json, out));
            return Ok(());
        };
        rows.sort_unstable();
        let task = &input.task(index)?;
        let grid = task.decode(&rows).about(place)?;
        let matrix = grid.is_none().then(|| task.model());
        let caption = claim.status.map_or(Caption::Alone, Caption::Sudoku);
        lane.append(|out| {
            out.extend((has_shown && wants_blank_lines).then_some(b'\n'));
            has_shown = true;
            printer.show(task, &rows, matrix, grid, caption, out)
        })
    })?;
    if !has_shown {
        output::complain("standard input holds no solution");
        return Ok(Status::Negative);
    }
    Ok(Status::Finished)
}
