//! Grids as text, JSON and SVG.

pub(crate) mod json;
pub(crate) mod svg;
pub(crate) mod text;

pub use svg::{Picture, write_svg};
pub use text::Ink;

/// Red, green and blue.
#[derive(Clone, Copy)]
pub(crate) struct Rgb(pub(crate) u32);

impl Rgb {
    pub(crate) const LIGHT_SQUARE: Self = Self(0xf4e9d4);
    pub(crate) const DARK_SQUARE: Self = Self(0xd3b58c);
    pub(crate) const INK: Self = Self(0x26303d);
    pub(crate) const ACCENT: Self = Self(0x1f66b5);
    pub(crate) const START: Self = Self(0x8fdca4);
    pub(crate) const END: Self = Self(0xf79fa2);
    pub(crate) const RULING: Self = Self(0xb4bdc9);
    pub(crate) const SHADE: Self = Self(0xe9edf2);
    pub(crate) const PAPER: Self = Self(0xffffff);

    /// One of a cycle of colors that are easy to tell apart and light enough to write on.
    pub(crate) fn nth(index: usize) -> Self {
        const PALETTE: [u32; 13] = [
            0xef767a, 0x5fb0e8, 0xf7c948, 0x6cc486, 0xb08ee0, 0xf59e54, 0x56cfc9, 0xf2a0cb,
            0xb5d05a, 0x8494e6, 0xc99b76, 0xa3b4c2, 0xd674c0,
        ];
        Self(PALETTE[index % PALETTE.len()])
    }

    pub(crate) fn of_square(is_dark: bool) -> Self {
        if is_dark {
            Self::DARK_SQUARE
        } else {
            Self::LIGHT_SQUARE
        }
    }
}
