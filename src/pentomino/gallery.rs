//! The layout of the pictures in `tables/pentomino_shapes.rs`. The generator also compiles this
//! file.
//!
//! Each picture has a *frame*, which is large enough for any shape. A *band* is a line of captions
//! above a row of frames.

pub const FRAMES_PER_BAND: usize = 7;
/// The number of blank columns between two frames.
pub const FRAME_GAP: usize = 1;

pub const FIRST_PIECE: u8 = b'#';
pub const SECOND_PIECE: u8 = b'o';
/// An empty cell inside the shape's bounding box. The rest of the frame is blank.
pub const EMPTY_CELL: u8 = b'.';
