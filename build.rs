//! The build pipeline: enumerates every answer, emits the tables as Rust, and publishes them to
//! `OUT_DIR` and `tables/`.

#[path = "src/blackjack/limits.rs"]
mod blackjack;
#[path = "src/codegen/mod.rs"]
mod codegen;
#[path = "src/letters.rs"]
mod letters;
#[path = "src/mahjong/generator.rs"]
mod mahjong;
#[path = "src/pentomino/generator/mod.rs"]
mod pentomino;

use codegen::publish;

fn main() -> std::io::Result<()> {
    blackjack::check_rules();
    let shapes = pentomino::enumerate();
    let classes = mahjong::enumerate();
    publish(&[
        ("pentomino.rs", pentomino::emit_pairs(&shapes)),
        ("pentomino_shapes.rs", pentomino::emit_shapes(&shapes)),
        ("mahjong.rs", mahjong::emit(&classes)),
    ])
}
