#![no_main]

use pavane_encodings::{Board, Copies, Pack, PackOptions, Pieces};
use pavane_fuzz::puzzles::{accepted, solve_and_draw};

/// Larger boards are only read.
const PACKED_PLACES: usize = 100;

// A board, `~`, the pieces, `~`, and a letter for each option.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let [board, pieces, flags] = [0, 1, 2].map(|index| text.split('~').nth(index).unwrap_or(""));
    let board = accepted(board.parse().or_else(|_| Board::read(board)));
    let pieces = accepted(Pieces::built_in(pieces).or_else(|_| Pieces::read(pieces)));
    let mut options = PackOptions::default();
    (options.one_sided, options.gaps) = (flags.contains('o'), flags.contains('g'));
    if flags.contains('a') {
        options.copies = Copies::Any;
    }
    if let Some((board, pieces)) = board.zip(pieces)
        && board.places() <= PACKED_PLACES
        && let Some(pack) = accepted(Pack::new(board, &pieces, &options))
    {
        solve_and_draw(&pack);
    }
});
