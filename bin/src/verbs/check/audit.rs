//! What is wrong with a line of `solve --json`.

use std::ops::ControlFlow;

use pavane::{Cost, Problem, RowId, Solver};
use serde_json::Value;

use crate::failure::Result;
use crate::input::{Claim, Task};
use crate::output::Verdict;

/// The first thing that the claim has wrong. `task` is an error for a malformed Sudoku.
pub fn fault(claim: &Claim, task: Result<Task>, solver: &mut Solver) -> Result<Option<String>> {
    let task = match task {
        Err(_) if claim.status == Some(Verdict::Invalid) && claim.rows.is_none() => {
            return Ok(None);
        }
        task => task?,
    };
    let in_solution = (claim.rows.as_ref()).and_then(|rows| solution_fault(claim, &task, rows));
    let Some(claimed) = claim.status.filter(|_| in_solution.is_none()) else {
        return Ok(in_solution);
    };
    task.pose(solver);
    let total = solver.limit(2).visit(|_| ControlFlow::Continue(()))?;
    let status = Verdict::of(&total.count);
    Ok((status != claimed)
        .then(|| format!("the status is {}, not {}", status.word(), claimed.word())))
}

/// Why the rows are no solution, or do not make the grid, names or cost that come with them.
fn solution_fault(claim: &Claim, task: &Task, rows: &[RowId]) -> Option<String> {
    let grid = match task.decode(rows) {
        Ok(grid) => grid,
        Err(error) => return Some(error.to_string()),
    };
    if let (Some(claimed), Some(puzzle), Some(grid)) = (claim.grid, task.puzzle(), grid) {
        let (claimed, mut made) = (claimed.get().as_bytes(), Vec::new());
        puzzle.write_json(&grid, &mut made);
        let value = |text| serde_json::from_slice::<Value>(text).ok();
        if claimed != made && value(claimed) != value(&made) {
            return Some("the grid is not the one that the rows make".into());
        }
    }
    let model = task.model();
    names_fault(claim, model, rows).or_else(|| cost_fault(claim, model, rows))
}

/// A model that has names or costs has the rows of `encode`.
fn names_fault(claim: &Claim, model: &Problem, rows: &[RowId]) -> Option<String> {
    let claimed = claim.names.filter(|_| model.has_row_names())?;
    let names = rows.iter().map(|&row| model.row(row).name());
    let claimed: Option<Vec<Option<String>>> = serde_json::from_str(claimed.get()).ok();
    let is_right =
        (claimed.as_ref()).is_some_and(|list| list.iter().map(Option::as_deref).eq(names));
    (!is_right).then(|| "the names are not those of the rows".into())
}

fn cost_fault(claim: &Claim, model: &Problem, rows: &[RowId]) -> Option<String> {
    let text = claim.cost?.get();
    let claimed = text.trim_matches('"').parse::<Cost>().ok();
    // A line of `best` does not say whether --fewest-rows was given.
    if claim.proved.is_some() && claimed == Some((rows.len() as i64).into()) {
        return None;
    }
    let cost = if model.has_costs() {
        model.cost(rows)
    } else {
        Some(Cost::ZERO)
    };
    match cost {
        Some(cost) => (claimed != Some(cost)).then(|| format!("the cost is {cost}, not {text}")),
        None => Some("the cost is out of range".into()),
    }
}
