#![no_main]

use pavane_encodings::{Board, Copies, Pack, PackOptions, Pieces};
use pavane_fuzz::puzzles::{accepted, solve_and_draw};

/// Larger boards are only read.
const PACKED_PLACES: usize = 100;

// A board, `~`, the pieces, `~`, and a letter for each option.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let [board, pieces, flags] = [0, 1, 2].map(|index| text.split('~').nth(index).unwrap_or(""));
    let board = accepted(match Board::is_size(board) {
        true => board.parse(),
        false => Board::read(board),
    });
    let pieces = accepted(Pieces::built_in(pieces).unwrap_or_else(|| Pieces::read(pieces)));
    let options = PackOptions {
        copies: if flags.contains('a') {
            Copies::Any
        } else {
            Copies::default()
        },
        one_sided: flags.contains('o'),
        gaps: flags.contains('g'),
    };
    if let Some((board, pieces)) = board.zip(pieces)
        && board.places() <= PACKED_PLACES
        && let Some(pack) = accepted(Pack::new(board, &pieces, &options))
    {
        solve_and_draw(&pack);
    }
});
