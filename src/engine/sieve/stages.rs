//! A plan as a machine that takes one state at a time, for those who merge equal states.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::field::Word;
use super::order::Order;
use super::plan::{Kind, Plan};
use crate::RowId;
use crate::engine::{Matrix, Residual};

/// The most steps in a stage, which has a way through for each subset of them.
const MOST_STEPS: usize = 8;

/// All that the rows of earlier stages mean for those of later ones. The first is the default.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct State(Word);

/// The rows that can be taken in one stage, and the state after it.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    pub state: State,
    rows: [RowId; MOST_STEPS],
    length: u8,
}

impl Way {
    pub fn rows(&self) -> &[RowId] {
        &self.rows[..self.length.into()]
    }
}

/// The columns of a subproblem in their order, each with the rows that no earlier one has.
pub(crate) struct Stages {
    plan: Plan,
    steps: Vec<Range<usize>>,
}

impl Stages {
    /// Nothing, if the states do not fit in their bits.
    pub fn new(matrix: &Matrix, residual: &Residual) -> Option<Self> {
        let mut plan = Plan::default();
        plan.build(matrix, residual, Order::Swept)?;
        let columns = plan.steps.chunk_by(|left, right| left.quota == right.quota);
        let mut end = 0;
        let steps = columns
            .flat_map(|steps| steps.chunks(MOST_STEPS))
            .map(|steps| {
                end += steps.len();
                end - steps.len()..end
            });
        Some(Self {
            steps: steps.collect(),
            plan,
        })
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Sets `ways` to those through `stage` from `state`.
    pub fn ways(&self, stage: usize, state: State, ways: &mut Vec<Way>) {
        ways.clear();
        let start = Way {
            state,
            rows: [RowId::new(0); MOST_STEPS],
            length: 0,
        };
        self.walk(self.steps[stage].clone(), start, ways);
    }

    fn walk(&self, mut steps: Range<usize>, way: Way, ways: &mut Vec<Way>) {
        let Some(step) = steps.next().map(|step| &self.plan.steps[step]) else {
            return ways.push(way);
        };
        for next in &self.plan.moves[step.moves.clone()] {
            let sum = way.state.0.wrapping_add(next.add);
            if sum & next.test == next.want {
                let mut way = Way {
                    state: State((sum | next.set) & !step.finished),
                    ..way
                };
                if let Kind::Take(row) = next.kind {
                    way.rows[usize::from(way.length)] = row;
                    way.length += 1;
                }
                self.walk(steps.clone(), way, ways);
            }
        }
    }
}
