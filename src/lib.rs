//! An exact-cover solver.
