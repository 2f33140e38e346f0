//! A staff rota with bounds: each day needs a number of people, and each person works two or
//! three days.

use std::error::Error;

use pavane::Problem;

const STAFF_NEEDED: [(&str, u32); 5] = [("Mon", 2), ("Tue", 1), ("Wed", 2), ("Thu", 2), ("Fri", 3)];

const AVAILABLE: [(&str, &[&str]); 4] = [
    ("A", &["Mon", "Tue", "Wed", "Fri"]),
    ("B", &["Mon", "Wed", "Thu"]),
    ("C", &["Tue", "Wed", "Thu", "Fri"]),
    ("D", &["Mon", "Thu", "Fri"]),
];

/// Any type that can be hashed labels columns.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Column {
    Day(&'static str),
    Person(&'static str),
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = Problem::builder();
    for (day, staff) in STAFF_NEEDED {
        builder.bounded([Column::Day(day)], staff..=staff);
    }
    builder.bounded(AVAILABLE.map(|(person, _)| Column::Person(person)), 2..=3);

    let mut shifts = Vec::new();
    for (person, days) in AVAILABLE {
        for &day in days {
            builder.row([Column::Day(day), Column::Person(person)]);
            shifts.push((day, person));
        }
    }
    let problem = builder.build()?;

    println!("{} rotas, such as:", problem.solver().count()?.count);
    let rota = problem.solver().first()?.ok_or("no rota fits")?;
    for (day, _) in STAFF_NEEDED {
        let worked = rota.iter().map(|row| shifts[row.index()]);
        let people: Vec<_> = worked
            .filter(|shift| shift.0 == day)
            .map(|shift| shift.1)
            .collect();
        println!("{day}: {}", people.join(", "));
    }
    Ok(())
}
