//! Numbers rounded for people to read.

use indicatif::HumanCount;

/// Such as `0.25`, `12,345` or `6.67e21`.
pub fn quantity(number: f64) -> String {
    match number {
        ..100.0 => ((number * 100.0).round() / 100.0).to_string(),
        ..1e9 => HumanCount(number.round() as u64).to_string(),
        f64::INFINITY => "over 1e308".into(),
        _ => format!("{number:.2e}"),
    }
}

/// A time in a unit that suits it.
pub fn time(seconds: f64) -> String {
    let (size, unit) = match seconds {
        f64::INFINITY => return "over 1e290 years".into(),
        ..1.0 => (0.001, "ms"),
        ..120.0 => (1.0, "s"),
        ..7200.0 => (60.0, "min"),
        ..172_800.0 => (3600.0, "h"),
        ..63_115_200.0 => (86_400.0, "days"),
        _ => (31_557_600.0, "years"),
    };
    format!(
        "{} {unit}",
        quantity((seconds / size * 10.0).round() / 10.0)
    )
}
