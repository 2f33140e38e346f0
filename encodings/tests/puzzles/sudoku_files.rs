use std::iter;

use pavane_encodings::{Encoding, SudokuFile, SudokuOptions, SudokuReader};

use crate::support::{Dice, first, refusal, resaved, with};

/// Each puzzle's values, or its error.
fn read_with(text: &str, options: &SudokuOptions) -> Vec<Result<Vec<usize>, String>> {
    let file = SudokuFile::read(text, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    contents(&file)
}

fn contents(file: &SudokuFile) -> Vec<Result<Vec<usize>, String>> {
    let values = |sudoku: pavane_encodings::Sudoku| {
        let side = sudoku.board().rows();
        let mut values = vec![0; side * side];
        sudoku
            .forced()
            .iter()
            .for_each(|row| values[row.index() / side] = row.index() % side + 1);
        values
    };
    file.puzzles()
        .map(|puzzle| puzzle.map(values).map_err(|error| error.to_string()))
        .collect()
}

fn read(text: &str) -> Vec<Result<Vec<usize>, String>> {
    read_with(text, &Default::default())
}

/// A valid grid with about three cells in five emptied.
fn puzzle(rows: usize, columns: usize, dice: &mut Dice) -> Vec<usize> {
    let side = rows * columns;
    let value = |row: usize, column| (row % rows * columns + row / rows + column) % side + 1;
    (0..side * side)
        .map(|at| value(at / side, at % side) * dice.pick(&[0, 0, 0, 1, 1]))
        .collect()
}

fn spell(values: &[usize], alphabet: &str) -> Vec<String> {
    let name = |value: usize| match alphabet.strip_suffix("+numbers") {
        Some(blank) if value == 0 => blank.to_owned(),
        Some(_) => value.to_string(),
        None => alphabet.chars().nth(value).unwrap().to_string(),
    };
    values.iter().map(|&value| name(value)).collect()
}

/// The rows of a grid, each between `before` and `after`.
fn lines(cells: &[String], before: &str, between: &str, after: &str) -> String {
    cells
        .chunks(cells.len().isqrt())
        .map(|row| format!("{before}{}{after}\n", row.join(between)))
        .collect()
}

fn assert_reads(text: &str, puzzles: &[Vec<usize>]) {
    assert_eq!(
        read(text),
        puzzles.iter().cloned().map(Ok).collect::<Vec<_>>(),
        "{text}"
    );
}

#[test]
fn every_size_alphabet_and_separator() {
    let mut dice = Dice::new(4);
    let characters = [
        ".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ",
        "0123456789abcdefghijklmnop",
        "_ABCDEFGHIJKLMNOPQRSTUVWXY",
        "-123456789",
        "x123456789",
        "·１２３４５６７８９",
    ];
    for (rows, columns) in [
        (2, 2),
        (2, 3),
        (2, 4),
        (3, 3),
        (3, 4),
        (4, 4),
        (5, 5),
        (6, 6),
    ] {
        let puzzles = [(); 3].map(|()| puzzle(rows, columns, &mut dice));
        let packed = characters
            .iter()
            .filter(|alphabet| alphabet.chars().count() > rows * columns)
            .flat_map(|&alphabet| [(alphabet, ""), (alphabet, " ")]);
        let numbers = [
            ("0+numbers", " "),
            (".+numbers", "  "),
            ("0+numbers", ", "),
            ("+numbers", ";"),
            ("+numbers", "\t"),
        ];
        for (alphabet, between) in packed.chain(numbers) {
            let spelt = puzzles.each_ref().map(|values| spell(values, alphabet));
            let grids = spelt.each_ref().map(|cells| lines(cells, "", between, ""));
            let one_line = spelt.map(|cells| cells.join(between) + "\n").concat();
            let titled: String = (1..)
                .zip(&grids)
                .map(|(number, grid)| format!("Grid {number:02}\n{grid}"))
                .collect();
            for text in [
                grids.concat(),
                grids.join("\n"),
                titled,
                format!("3\n{one_line}"),
                one_line,
            ] {
                assert_reads(&text, &puzzles);
                resaved(&text)
                    .iter()
                    .for_each(|text| assert_reads(text, &puzzles));
            }
        }
    }
}

#[test]
fn what_surrounds_a_puzzle_is_ignored() {
    let values = puzzle(3, 3, &mut Dice::new(5));
    let (dots, zeros) = (spell(&values, ".123456789"), spell(&values, "0+numbers"));
    let (line, grid, solution) = (
        dots.concat(),
        lines(&dots, "", "", ""),
        "123456789".repeat(9),
    );
    let band = |band: &[String]| {
        band.chunks(9)
            .map(|row| {
                format!(
                    "| {} |\n",
                    row.chunks(3)
                        .map(|part| part.join(" "))
                        .collect::<Vec<_>>()
                        .join(" | ")
                )
            })
            .collect::<String>()
    };
    let bands: Vec<String> = dots.chunks(27).map(band).collect();
    for text in [
        format!("# a comment\n{line} # hard\n"),
        format!("id,quiz,solution\n17,{line},{solution}\n"),
        format!("solution;quiz\n\"{solution}\";\"{line}\"\n"),
        format!("0123456789abcdef {line}  7.2\n"),
        format!("{line}:1:{solution}"),
        format!("{{\"puzzle\": \"{line}\", \"solution\": \"{solution}\"}}"),
        format!("[\"{line}\"]"),
        format!(
            "Puzzle 001\n{} ED=2.3/1.2\nDifficulty: easy\n",
            grid.trim_end()
        ),
        format!("12\n{grid}"),
        format!("[Puzzle]\n{grid}[State]\n{grid}"),
        bands.join("\n"),
        bands.join("|-------+-------+-------|\n"),
        format!("+-----+\n{}*-----*\n", bands.join("---------\n")),
        bands.join("├───────┼───────┼───────┤\n").replace('|', "│"),
        format!("grid = [\n{}]", lines(&zeros, "  [", ", ", "],")),
        format!(
            "{{\"board\": [{}]}}",
            lines(&spell(&values, "null+numbers"), "[", ",", "],").replace('\n', "")
        ),
        format!("[\n{}]", lines(&zeros, "[\n", ",\n", "\n],")),
        format!("[{}]", lines(&dots, "\"", "", "\",")),
        lines(&zeros, "", ".0,", ".0,"),
        format!("[{}]", lines(&zeros, " [", ". ", ".]").trim()),
        format!(
            "array([{}])",
            lines(&zeros, "[", "., ", ".],").trim_end_matches([',', '\n'])
        ),
        format!("\u{200b}{line}"),
        lines(&spell(&values, "+numbers"), "", ";", ";"),
        format!(
            "Monday,,,,,,,,\n,,,,,,,,\n{},,,,,,,,",
            lines(&zeros, "", ",", "")
        ),
        lines(&dots, "", "", "\n"),
        grid.trim_end().replace('\n', "/"),
        grid.replace('\n', " "),
        grid.trim_end().replace('\n', ","),
        bands.join("---!---!---\n").replace('|', "!"),
        lines(&spell(&values, " +numbers"), "| ", " | ", " |\n+---+---+"),
        grid.replace('.', "#"),
        lines(&zeros, "", ".000000000000000000e+00 ", "e+00"),
        format!("```\n{line}\n```\n"),
        format!("2024-01-31\n{grid}"),
        format!("1.1.2024\n{line}"),
        format!("{}\n{}", vec!["c1"; 81].join(","), zeros.join(",")),
        format!("[{{\"puzzle\": \"{line}\", \"tags\": []}}]"),
        format!("{line} {}", line.replacen('.', "1", 1)),
    ] {
        assert_reads(&text, std::slice::from_ref(&values));
    }
}

#[test]
fn a_malformed_puzzle_keeps_its_place() {
    let values = puzzle(3, 3, &mut Dice::new(6));
    let cells = spell(&values, ".123456789");
    let (line, grid) = (cells.concat() + "\n", lines(&cells, "", "", "") + "\n");
    for (good, bad, message) in [
        (
            &line,
            line[1..].to_owned(),
            "line 2: 80 cells, but 81 are expected",
        ),
        (
            &line,
            format!("{},{}\n", &line[1..81], "123456789".repeat(9)),
            "line 2: 80 cells",
        ),
        (
            &line,
            format!("x{}", &line[1..]),
            "line 2: \"x\" is neither a symbol",
        ),
        (
            &line,
            format!("{} {}\n", &line[..81], "1.".repeat(40) + "1"),
            "line 2: there is more than one puzzle",
        ),
        (&grid, grid.replace('.', "x"), "line 11: \"x\" is neither"),
        (&grid, "1..\n..2\n\n".to_owned(), "line 11: 3 cells"),
        (&line, "12345\n".to_owned(), "line 2: 5 cells"),
        (&line, "not a puzzle\n".to_owned(), "line 2: \"n\""),
        (
            &grid,
            grid[10..].to_owned(),
            "line 11: the grid that starts here has 8 rows",
        ),
        (
            &grid,
            format!("{}{grid}", &grid[..10]),
            "line 11: the grid that starts here has 10 rows",
        ),
        (
            &grid,
            format!("{}{}", &grid[..20], &grid[21..]),
            "line 13: 8 cells, but 9 are expected",
        ),
    ] {
        let [before, Err(error), after] = &read(&format!("{good}{bad}{good}"))[..] else {
            panic!("{bad}")
        };
        assert!(error.starts_with(message), "{error}");
        assert_eq!([before, after], [&Ok(values.clone()); 2]);
    }
}

#[test]
fn a_first_row_that_was_skipped_is_named() {
    let cells = spell(&puzzle(3, 3, &mut Dice::new(6)), "0+numbers");
    let grid = lines(&cells, "", ",", "");
    let short = "the grid that starts here has 8 rows, but 9 are expected";
    for first in ["#DIV/0!", "about 5"] {
        let text = first.to_owned() + &grid[1..];
        assert_eq!(
            refusal(puzzles_or_cause(&text)),
            format!("line 2: {short}; line 1 was skipped as a title or comment")
        );
        let apart = text.replacen('\n', "\n\n", 1);
        assert_eq!(
            refusal(puzzles_or_cause(&apart)),
            format!("line 3: {short}")
        );
    }
}

#[test]
fn a_puzzle_with_other_marks_is_no_title() {
    let line = spell(&puzzle(3, 3, &mut Dice::new(6)), ".123456789").concat();
    let lettered = line.replace(|c: char| c != '.', "K");
    for odd in [
        line.replace('.', "x"),
        line[..40].replace('.', "O"),
        lettered,
    ] {
        for (text, place) in [
            (format!("{odd}\n{line}\n{line}\n{line}"), 0),
            (format!("Mine\n{line}\n{odd}\n{line}\n{line}"), 1),
        ] {
            let faults: Vec<bool> = read(&text).iter().map(Result::is_err).collect();
            assert_eq!(faults, [0, 1, 2, 3].map(|at| at == place), "{text}");
        }
    }
}

#[test]
fn labels_and_spaces_are_not_taken_for_cells() {
    let error = |text: &str| refusal(SudokuFile::read(text, &Default::default()));
    let values = puzzle(3, 3, &mut Dice::new(6));
    let rows = lines(&spell(&values, "0+numbers"), "", ",", "");
    for (header, labels) in [
        (",0,1,2,3,4,5,6,7,8\n", "012345678"),
        ("", "123456789"),
        ("", "ABCDEFGHI"),
    ] {
        let rows = labels
            .chars()
            .zip(rows.lines())
            .map(|(label, row)| format!("{label},{row}\n"));
        assert!(
            error(&(header.to_owned() + &rows.collect::<String>())).contains("start with labels")
        );
    }
    let reduced: Vec<usize> = (0..81)
        .map(|at| if at % 9 == 0 { at / 9 + 1 } else { 0 })
        .collect();
    assert_reads(
        &lines(&spell(&reduced, "0+numbers"), "", " ", ""),
        &[reduced],
    );
    assert!(error(&lines(&spell(&values, " 123456789"), "", "", "")).contains("write . or 0"));
}

/// Grids in a spreadsheet, with empty fields above, left of, below and right of each.
fn sheet(puzzles: &[Vec<usize>], blank: &str, [top, left, bottom, right]: [usize; 4]) -> String {
    let bare = ",".repeat(left + puzzles[0].len().isqrt() + right - 1) + "\n";
    let grid = |values: &Vec<usize>| {
        let cells = spell(values, &format!("{blank}+numbers"));
        bare.repeat(top)
            + &lines(&cells, &",".repeat(left), ",", &",".repeat(right))
            + &bare.repeat(bottom)
    };
    puzzles.iter().map(grid).collect()
}

fn puzzles_or_cause(text: &str) -> Result<Vec<Vec<usize>>, String> {
    let file = SudokuFile::read(text, &Default::default()).map_err(|error| error.to_string())?;
    contents(&file).into_iter().collect()
}

#[test]
fn margins_give_the_puzzle_or_their_cause() {
    let mut dice = Dice::new(10);
    for _ in 0..1500 {
        let (rows, columns) = dice.pick(&[(2, 2), (2, 3), (2, 4), (3, 3), (3, 3), (2, 5), (4, 4)]);
        let side = rows * columns;
        let puzzles: Vec<_> = (0..dice.pick(&[1, 1, 2, 9, 20]))
            .map(|_| puzzle(rows, columns, &mut dice))
            .collect();
        let is_proper = |values: &Vec<usize>| (1..=side).all(|value| values.contains(&value));
        let margins = [(); 4].map(|()| dice.pick(&[0, 0, 0, 1, 1, 2, 3]));
        let blank = dice.pick(&["", "", "0"]);
        let text = dice.pick(&["", "Monday,,,\n"]).to_owned() + &sheet(&puzzles, blank, margins);
        if !puzzles.iter().all(is_proper) {
            continue;
        }
        match puzzles_or_cause(&text) {
            Ok(found) => assert_eq!(found, puzzles, "{text}"),
            Err(cause) => assert!(
                blank.is_empty() && cause.contains("around"),
                "{cause}\n{text}"
            ),
        }
    }
}

#[test]
fn a_sheet_that_ends_at_its_last_given_is_never_another_puzzle() {
    let full = puzzle(3, 3, &mut Dice::new(5));
    let margins = (0..4).flat_map(|top| (0..4).map(move |left| (top, left)));
    let titles = ["", "Monday", "Puzzle of the day"];
    for ((top, left), title) in margins.flat_map(|at| titles.map(|title| (at, title))) {
        for (rows, columns, count) in [(8, 9, 1), (9, 8, 1), (8, 8, 1), (7, 9, 1), (8, 9, 2)] {
            // This is the very text of a puzzle with no margins.
            if title.is_empty() && (top + rows, left + columns) == (9, 9) {
                continue;
            }
            let is_kept = |at: usize| at / 9 < rows && at % 9 < columns;
            let last = Vec::from_iter((0..81).map(|at| if is_kept(at) { full[at] } else { 0 }));
            let puzzles = &[full.clone(), last][2 - count..];
            let grids = sheet(puzzles, "", [0, left, 0, 0]);
            let bare = ",".repeat(left + columns - 1) + "\n";
            let saved = grids.lines().take(9 * (count - 1) + rows);
            let saved = saved.map(|line| line[..line.len() + columns - 9].to_owned() + "\n");
            let above = bare.repeat(top + usize::from(!title.is_empty()));
            let text = title.to_owned() + &above + &saved.collect::<String>();
            match puzzles_or_cause(&text) {
                Ok(found) => assert_eq!(found, puzzles, "{text}"),
                Err(cause) => assert!(
                    top + rows < 9 || left + columns < 9 || cause.contains("around"),
                    "{cause}\n{text}"
                ),
            }
        }
    }
}

/// A sheet as a spreadsheet saves it, with nothing past its last given.
fn as_saved(text: &str) -> String {
    let text = text.trim_end_matches([',', '\n']);
    let inked = |line: &str| line.trim_end_matches(',').split(',').count();
    let width = text.lines().map(inked).max().unwrap();
    let fields = |line| str::split(line, ',').chain(iter::repeat("")).take(width);
    let save = |line| Vec::from_iter(fields(line)).join(",") + "\n";
    text.lines().map(save).collect()
}

#[test]
fn tabs_commas_and_semicolons_are_read_alike() {
    let mut dice = Dice::new(11);
    let (mut read, mut refused) = (0, 0);
    for _ in 0..1000 {
        let (rows, columns) = dice.pick(&[(2, 3), (2, 4), (3, 3), (3, 3), (3, 3), (4, 4)]);
        let side = rows * columns;
        let [row, column] = [(); 2].map(|()| dice.pick(&[0, side - 1, side]));
        let mut puzzles = vec![puzzle(rows, columns, &mut dice); dice.pick(&[1, 1, 2, 20])];
        for (at, value) in puzzles.iter_mut().flat_map(|it| it.iter_mut().enumerate()) {
            *value *= usize::from(at / side != row && at % side != column);
        }
        let margins = [(); 4].map(|()| dice.pick(&[0, 0, 1, 2]));
        let title = dice.pick(&["", "", "Monday,,,\n", "Puzzle 1,,,\n"]);
        let whole = title.to_owned() + &sheet(&puzzles, dice.pick(&["", "", "0"]), margins);
        let text = dice.pick(&[as_saved(&whole), whole]);
        let expected = puzzles_or_cause(&text);
        for delimiter in [";", "\t"] {
            let found = puzzles_or_cause(&text.replace(',', delimiter));
            assert_eq!(found, expected, "{delimiter:?}\n{text}");
        }
        read += usize::from(expected == Ok(puzzles));
        refused += usize::from(expected.is_err());
    }
    assert!(read > 200 && refused > 200, "{read} {refused}");
}

#[test]
fn tabs_are_blanks_in_plain_text() {
    let values = puzzle(3, 3, &mut Dice::new(5));
    for (alphabet, between) in [(".123456789", ""), ("0123456789", " "), ("-123456789", " ")] {
        let cells = spell(&values, alphabet);
        let grids = ["", " ", "\t", " \t\t"].map(|after| lines(&cells, "", between, after));
        for puzzle in grids.into_iter().chain([cells.join(between) + "\n"]) {
            for (tabs, count) in [(1, 1), (3, 1), (8, 1), (9, 2), (3, 200)] {
                let gap = ("\t".repeat(tabs) + "\n").repeat(count);
                let text = format!("{gap}{puzzle}{gap}{puzzle}{gap}");
                assert_reads(&text, &[values.clone(), values.clone()]);
            }
        }
    }
}

#[test]
fn a_bare_row_between_grids_shows_a_spreadsheet() {
    let mut values = puzzle(3, 3, &mut Dice::new(5));
    values.iter_mut().step_by(9).for_each(|value| *value = 0);
    let grid = sheet(&[values.clone()], "", [0; 4]);
    let cause = refusal(puzzles_or_cause(&format!("{grid},,,,,,,,\n{grid}")));
    assert!(cause.contains("around"), "{cause}");
    // Whatever saved a bare last row would have saved a bare last column.
    assert_reads(&format!("{grid},,,,,,,,\n"), &[values]);
}

#[test]
fn a_puzzle_s_own_empty_edges_are_no_margins() {
    let full = puzzle(3, 3, &mut Dice::new(5));
    let without = |is_emptied: &dyn Fn(usize) -> bool| {
        [Vec::from_iter(
            (0..81).map(|at| if is_emptied(at) { 0 } else { full[at] }),
        )]
    };
    let (whole, cornered) = (without(&|_| false), without(&|at| at < 9 || at % 9 == 0));
    for margins in [
        [0; 4],
        [1, 1, 0, 0],
        [0, 1, 0, 0],
        [1, 0, 0, 0],
        [3, 3, 0, 0],
        [7, 2, 0, 0],
    ] {
        assert_reads(&sheet(&whole, "", margins), &whole);
        assert_reads(&sheet(&cornered, "0", margins), &cornered);
    }
    assert_reads(&sheet(&cornered, "", [0; 4]), &cornered);
    assert_reads(&sheet(&whole, "", [1; 4]), &whole);
    for title in ["Day,", "Sudoku,easy"] {
        assert_reads(
            &format!("{title},,,,,,,,\n{}", sheet(&whole, "", [1, 1, 0, 0])),
            &whole,
        );
    }
    for sparse in [
        without(&|_| true),
        without(&|at| at > 4),
        without(&|at| !(39..43).contains(&at)),
    ] {
        assert_reads(&sheet(&sparse, "", [0; 4]), &sparse);
    }

    let error = |text: &str| refusal(SudokuFile::read(text, &Default::default()));
    for margins in [[0, 0, 0, 1], [0, 0, 1, 0], [1, 0, 0, 0], [0, 1, 0, 0]] {
        let cause = refusal(puzzles_or_cause(&sheet(&cornered, "", margins)));
        assert!(cause.contains("cannot tell the empty rows"), "{cause}");
    }
    let no_nine = without(&|at| at < 9 || at % 9 == 0 || full[at] == 9);
    let text = sheet(&no_nine, "", [0; 4]);
    assert!(error(&text).contains("side 9 with empty edges, or one of side 8"));
    let boxes = with(|it: &mut SudokuOptions| it.box_shape = "3x3".parse().ok());
    assert_eq!(read_with(&text, &boxes), no_nine.map(Ok));
}

#[test]
fn parts_hold_the_puzzles_of_the_whole() {
    let mut dice = Dice::new(9);
    for (between, after) in [("", ""), ("\n", "\n"), ("\n", "Next\n")] {
        let mut text = String::new();
        for index in 0..200 {
            let cells = spell(&puzzle(3, 3, &mut dice), ".123456789");
            let rows = lines(&cells[..], "", "", "")
                .trim_end()
                .replace('\n', between);
            text += &format!("{}\n{after}", &rows[usize::from(index % 50 == 49)..]);
        }
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let start = |count| SudokuReader::learn(&lines[..count].concat(), &Default::default());
        assert!(start(100).unwrap().is_none());
        let mut reader = start(155).unwrap().unwrap();
        let mut found = contents(&reader.read(&lines[..155].concat()));
        for part in lines[155..].chunks(7) {
            found.extend(contents(&reader.read(&part.concat())));
        }
        assert_eq!(found, read(&text)[..found.len()]);
        found.extend(contents(&reader.finish("")));
        assert_eq!((found.len(), found), (200, read(&text)));
    }
}

#[test]
fn zero_is_a_symbol_only_in_large_puzzles_with_another_blank() {
    let values = puzzle(4, 4, &mut Dice::new(7));
    assert_reads(
        &lines(&spell(&values, "*0123456789ABCDEF"), "", "", ""),
        &[values],
    );
    assert_reads(
        "1230301221030321",
        &[vec![1, 2, 3, 0, 3, 0, 1, 2, 2, 1, 0, 3, 0, 3, 2, 1]],
    );
    assert_reads(&"0 0 0 0 0 0 0 0 0\n".repeat(9), &[vec![0; 81]]);
    assert_reads(&format!("{}\n", ".".repeat(16)).repeat(16), &[vec![0; 256]]);
}

#[test]
fn what_is_ambiguous_is_refused() {
    let error = |text: &str| refusal(SudokuFile::read(text, &Default::default()));
    let small = "1....2....3.....\n".repeat(16);
    assert!(error(&small).contains("a whole Sudoku or one row"));
    assert_eq!(
        read_with(
            &small,
            &with(|it: &mut SudokuOptions| it.box_shape = "2x2".parse().ok())
        )
        .len(),
        16
    );
    assert!(error("0....1....2....3").starts_with("0 may be a symbol"));
    assert!(error("w....o....r.....").starts_with("cannot tell the 4 symbols"));
    assert_eq!(
        error(&".".repeat(80)),
        "line 1: neither a Sudoku nor a row of one has 80 cells"
    );
    assert_eq!(
        error("# nothing\nquiz,solution,clues,rating\n"),
        "found no Sudoku"
    );
    let damaged = format!("NaN,1,,,,,,,\n{}", ",,,,,,,,2\n".repeat(8));
    assert!(refusal(read(&damaged).remove(0)).starts_with("line 1: \"NaN\" is neither"));

    let file = SudokuFile::read(
        "WOr.rdwoowdr..ow",
        &with(|it: &mut SudokuOptions| it.symbols = "word".parse().ok()),
    )
    .unwrap();
    let (sudoku, mut line) = (file.puzzle(0).unwrap(), Vec::new());
    sudoku.write_line(&first(&sudoku).unwrap(), &mut line);
    assert_eq!(line, b"wordrdwoowdrdrow");
}

#[test]
fn bars_show_the_boxes() {
    let file = SudokuFile::read(
        &format!("1.|..|..\n..|1.|..\n{}", "..|..|..\n".repeat(4)),
        &Default::default(),
    )
    .unwrap();
    assert_eq!(file.puzzle(0).unwrap().obstacle(), None);
}

#[test]
fn any_text_is_read_or_refused() {
    let mut dice = Dice::new(8);
    let parts = [
        "1.2.",
        "....",
        "1...2...3...4...",
        "\n",
        "\n",
        "\n",
        ",",
        " ",
        "0",
        "é",
        "[",
        "]",
        "\"",
        "|",
        "-",
        "\t",
        "12",
        "[Puzzle]",
    ];
    let mut read = 0;
    for _ in 0..3000 {
        let text: String = (0..12).map(|_| dice.pick(&parts)).collect();
        let options = with(|it: &mut SudokuOptions| {
            it.box_shape = dice.pick(&["", "", "1x1", "2x2"]).parse().ok()
        });
        let Ok(file) = SudokuFile::read(&text, &options) else {
            continue;
        };
        for puzzle in file.puzzles() {
            read += usize::from(puzzle.is_ok());
            let line = puzzle.map_or_else(|error| error.line, |sudoku| sudoku.line());
            assert!((1..=text.lines().count()).contains(&line), "{text:?}");
        }
    }
    assert!(read > 100, "{read}");
}
