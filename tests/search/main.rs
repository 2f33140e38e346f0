//! The search as users get it, on problems large enough to take its fast paths.

mod large;
mod problems;
mod stopping;
mod stored;
