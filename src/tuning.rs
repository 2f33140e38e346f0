//! Lets problems small enough for brute force take the paths that are meant for large ones.

/// Whether this is a build for unit tests or fuzzing.
pub(crate) const IS_TINY: bool = cfg!(any(test, fuzzing));

/// A size or amount of work at which the search changes its ways.
pub(crate) const fn threshold(real: u64, tiny: u64) -> u64 {
    if IS_TINY { tiny } else { real }
}
