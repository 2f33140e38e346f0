//! `pavane check`

mod audit;

use clap::{Args, ValueHint};

use crate::failure::{Result, Status};
use crate::input::{Claim, Input, Need, ProblemFlags, Source, Sudokus, Task};
use crate::output::{self, Record, append};

#[derive(Args)]
#[command(
    after_help = "Example:\n  pavane solve queens 8 --all --json | pavane check queens 8 --solutions -"
)]
pub struct Check {
    /// Verify each line of `solve --json` in this file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    solutions: Option<Source>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    problem: ProblemFlags,
}

impl Check {
    pub fn run(&self) -> Result {
        if self.solutions == Some(Source::Stdin) {
            self.problem.leave_stdin_free()?;
        }
        let input = self.problem.load(match self.solutions {
            Some(_) => Need::WholeFile,
            None => Need::Nothing,
        })?;
        let mut out = Vec::new();
        let status = match (&self.solutions, input.several()) {
            (Some(source), _) => self.verify(&input, source, &mut out),
            (None, Some(file)) => self.describe_file(file, &mut out),
            (None, None) => self.describe(&input.task(0)?, &mut out),
        }?;
        output::print(&out);
        Ok(status)
    }

    fn describe(&self, task: &Task, out: &mut Vec<u8>) -> Result {
        let summary = task.matrix()?.summary();
        if self.json {
            output::write_json(summary, out)
        } else {
            append!(out, "{summary}")
        }
        out.push(b'\n');
        if let Some(reason) = task.obstacle(&[], &[]) {
            output::remark(format_args!("valid, but with no solution: {reason}"));
        }
        Ok(Status::Finished)
    }

    fn describe_file(&self, file: &Sudokus, out: &mut Vec<u8>) -> Result {
        let (mut puzzles, mut invalid, mut conflicting) = (0, 0, 0);
        while let Some(batch) = file.take(|read| read)? {
            puzzles = batch.indices.end;
            for task in batch.indices.clone().map(|index| batch.task(index)) {
                match task.map(|task| (task.obstacle(&[], &[]), task)) {
                    Ok((None, _)) => {}
                    Ok((Some(reason), task)) => {
                        output::remark(format_args!("{}no solution: {reason}", task.place()));
                        conflicting += 1;
                    }
                    Err(malformed) => {
                        output::complain(malformed);
                        invalid += 1;
                    }
                }
            }
        }
        let tally = [
            ("puzzles", puzzles),
            ("invalid", invalid),
            ("conflicting", conflicting),
        ];
        self.write_tally(&tally, out);
        Ok(if invalid == 0 {
            Status::Finished
        } else {
            Status::Refused
        })
    }

    fn verify(&self, input: &Input, source: &Source, out: &mut Vec<u8>) -> Result {
        let (mut right, mut wrong) = (0, 0);
        let mut solver = input.solver();
        Claim::for_each(source, input, |claim, index, place| {
            match audit::fault(&claim, input.task(index), &mut solver)? {
                Some(fault) => {
                    output::complain(format_args!("{place}: {fault}"));
                    wrong += 1;
                }
                None => right += 1,
            }
            Ok(())
        })?;
        self.write_tally(&[("right", right), ("wrong", wrong)], out);
        if right + wrong == 0 {
            output::complain(format_args!("{source} holds no solution"));
        }
        Ok(if right > 0 && wrong == 0 {
            Status::Finished
        } else {
            Status::Negative
        })
    }

    fn write_tally(&self, tally: &[(&str, usize)], out: &mut Vec<u8>) {
        if self.json {
            tally
                .iter()
                .fold(Record::new(out), |record, (name, count)| {
                    record.field(name, count)
                })
                .end();
        } else {
            tally
                .iter()
                .for_each(|(name, count)| append!(out, "{name}: {count}\n"));
        }
    }
}
