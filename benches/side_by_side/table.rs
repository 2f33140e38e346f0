//! The Markdown table of times and ratios, printed a row at a time.

use crate::program::Outcome;

pub struct Table {
    peers: Vec<String>,
    ratios: Vec<f64>,
    /// Whether some ratio rests on a peer that was stopped.
    has_lower_bound: bool,
    /// Problems with no ratio, because Pavane timed out or every peer failed.
    left_out: Vec<String>,
}

impl Table {
    pub fn start(peers: Vec<String>) -> Self {
        let headings: String = peers.iter().map(|peer| format!(" {peer} |")).collect();
        println!("| problem | solutions | pavane |{headings} best peer | ratio |");
        println!("|---|--:|--:|{}---|--:|", "--:|".repeat(peers.len()));
        Self {
            peers,
            ratios: Vec::new(),
            has_lower_bound: false,
            left_out: Vec::new(),
        }
    }

    pub fn add(&mut self, problem: &str, ours: &Outcome, theirs: &[Outcome]) {
        let best = (theirs.iter().zip(&self.peers))
            .filter_map(|(outcome, peer)| Some((outcome.time()?, outcome.count().is_none(), peer)))
            .min();
        let verdict = if let Outcome::Counted { time, .. } = ours
            && let Some((best_time, stopped, peer)) = best
        {
            let ratio = best_time.div_duration_f64(*time);
            self.ratios.push(ratio);
            self.has_lower_bound |= stopped;
            if stopped {
                format!("| >{ratio:.1}")
            } else {
                format!("{peer} | {ratio:.1}")
            }
        } else {
            self.left_out.push(problem.to_owned());
            "|".to_owned()
        };
        let count = ours.count().unwrap_or_default();
        let times: Vec<_> = [ours].into_iter().chain(theirs).map(seconds).collect();
        println!(
            "| {problem} | {count} | {} | {verdict} |",
            times.join(" | ")
        );
    }

    pub fn finish(self) {
        let problems = self.ratios.len();
        if problems > 0 {
            let logarithms: f64 = self.ratios.iter().map(|ratio| ratio.ln()).sum();
            let mean = (logarithms / problems as f64).exp();
            let at_least = if self.has_lower_bound {
                "at least "
            } else {
                ""
            };
            println!(
                "\nWall-clock seconds. Geometric mean of {problems} ratios: {at_least}{mean:.1}."
            );
        }
        if !self.left_out.is_empty() {
            println!("No ratio for {}.", self.left_out.join(", "));
        }
    }
}

fn seconds(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Counted { time, .. } => format!("{:.3}", time.as_secs_f64()),
        Outcome::TimedOut(limit) => format!(">{:.3}", limit.as_secs_f64()),
        Outcome::Failed => "-".to_owned(),
    }
}
