//! A rule change gives correct answers or a clear error, as `docs/tables.md` specifies.
//!
//! Each test edits a copy of the crate and builds it, so only CI runs them.

use std::{collections::BTreeSet, fs};

use crate::{
    checkout::{CHECK_COMMAND, Checkout},
    oracle,
    package::compile_program,
    proofs::assert_pentomino_proof,
    support::{ROOT, assert_contains, generate_decks, join_lines, parse_json_lines},
};

const PENTOMINO_RULES: &str = "src/pentomino/rules.rs";
const PIECE_SOURCE: &str = "src/pentomino/piece.rs";
const MAHJONG_RULES: &str = "src/mahjong/rules.rs";
const TILE_SOURCE: &str = "src/mahjong/tile.rs";
const BLACKJACK_RULES: &str = "src/blackjack/rules.rs";

/// A file's path, the text to replace, and its replacement.
type Edit<'a> = (&'a str, &'a str, &'a str);

fn create_edited_checkout(edits: &[Edit]) -> Checkout {
    let checkout = Checkout::new();
    for (file, old, new) in edits {
        checkout.edit_file(file, old, new);
    }
    checkout
}

fn build_edited_checkout(edits: &[Edit]) -> Checkout {
    let checkout = create_edited_checkout(edits);
    checkout.run_cargo("build");
    checkout
}

/// Asserts that the filter and the C solution print `expected` for `queries`, and that `package`
/// rejects the outdated statement.
fn assert_solutions_print(checkout: &Checkout, problem: &str, queries: &[String], expected: &str) {
    let input = join_lines(queries);
    assert!(checkout.run_prejudge(problem, &input).expect_success() == expected);
    let solution = checkout.run_prejudge(&format!("solution {problem}"), "").expect_success();
    assert!(compile_program("cc", &solution)(input.as_bytes()).expect_success() == expected);

    let run = checkout.run_prejudge(&format!("package {problem} new"), "");
    assert_eq!((run.exit_code, checkout.resolve_path("new").exists()), (2, false));
    assert_contains(&run.stderr, &format!("src/{problem}/package/ were written: statement.tex"));
}

/// Checks every answer and proof against the oracle under `rule`. Returns the `YES` count.
fn assert_pentomino_matches_oracle(checkout: &Checkout, rule: &str) -> usize {
    let queries = oracle::pentomino::list_queries();
    let expected =
        join_lines(queries.iter().map(|query| oracle::pentomino::solve_pairing(query, rule)));
    assert_solutions_print(checkout, "pentomino", &queries, &expected);

    let input = join_lines(&queries);
    let proofs = parse_json_lines(
        &checkout.run_prejudge("explain --all --format json", &input).expect_success(),
    );
    assert_eq!(proofs.len(), queries.len());
    for (query, proof) in queries.iter().zip(&proofs) {
        assert_pentomino_proof(query, proof, rule);
    }
    let text = checkout.run_prejudge("explain --all", "II II\nIL IL\n").expect_success();
    assert!(text.lines().all(|line| line.chars().count() <= 80));
    expected.matches("YES").count()
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn pieces_may_make_only_half_turns() {
    let checkout = build_edited_checkout(&[
        (PENTOMINO_RULES, "MAY_FLIP: bool = true", "MAY_FLIP: bool = false"),
        (PENTOMINO_RULES, "(col, -row)", "(-row, -col)"),
        (PENTOMINO_RULES, "take(4)", "take(2)"),
    ]);
    assert_pentomino_matches_oracle(&checkout, "only-half-turns");
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn pieces_may_touch_at_a_corner() {
    let eight_neighbours = "[Cell; 8] {
    [(row - 1, col - 1), (row - 1, col + 1), (row + 1, col - 1), (row + 1, col + 1), ";
    let checkout =
        build_edited_checkout(&[(PENTOMINO_RULES, "[Cell; 4] {\n    [", eight_neighbours)]);
    assert_pentomino_matches_oracle(&checkout, "joins-at-corners");
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn holes_may_be_forbidden() {
    let checkout =
        build_edited_checkout(&[(PENTOMINO_RULES, "HOLES: bool = true", "HOLES: bool = false")]);
    assert_eq!(assert_pentomino_matches_oracle(&checkout, "forbids-holes"), 2896);
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn pair_without_shapes_does_not_match_itself() {
    let in_two_rows = "shape.iter().all(|&(row, _)| row < 2)";
    let checkout = build_edited_checkout(&[(
        PENTOMINO_RULES,
        "MAY_HAVE_HOLES || !has_hole(shape)",
        in_two_rows,
    )]);
    assert_pentomino_matches_oracle(&checkout, "keeps-to-two-rows");
    assert_contains(
        &checkout.run_prejudge("explain XX XX", "").expect_success(),
        "XX matches nothing.",
    );
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn bounding_box_rule_accepts_any_orientation() {
    let tall_box = "shape.iter().all(|&(row, col)| row < 5 && col < 3)";
    let checkout =
        build_edited_checkout(&[(PENTOMINO_RULES, "MAY_HAVE_HOLES || !has_hole(shape)", tall_box)]);
    assert!(assert_pentomino_matches_oracle(&checkout, "fits-three-by-five") > 0);
}

/// Every query in backquotes in the tables' comments, with the line that contains it.
fn find_queries_in_comments(checkout: &Checkout) -> Vec<(String, String)> {
    let tables = ["pentomino", "pentomino_shapes", "mahjong"];
    let text = tables.map(|name| checkout.read_file(&format!("tables/{name}.rs"))).concat();
    let comments = text.lines().filter(|line| line.starts_with("//"));
    let quoted = comments.flat_map(|line| line.split('`').map(move |part| (part, line)));
    let queries = quoted.filter(|(part, _)| prejudge::Problem::of(part.as_bytes()).is_some());
    queries.map(|(query, line)| (query.into(), line.into())).collect()
}

/// Asserts that the only example in the tables' comments names a valid hand and that hand's row.
fn assert_table_example_is_valid(checkout: &Checkout) {
    let [(hand, line)] = &find_queries_in_comments(checkout)[..] else { panic!("a new example") };
    let row = line.split('"').nth(1).unwrap();
    assert_eq!(oracle::mahjong::classify_hand(hand), oracle::mahjong::classify_hand(row));
    assert_contains(&checkout.read_file("tables/mahjong.rs"), &format!("class(\"{row}\""));
    checkout.run_prejudge("mahjong", hand).expect_success();
}

/// Checks every hand of the given `suits` and `rank_count` against the oracle.
fn assert_mahjong_matches_oracle(checkout: &Checkout, suits: &str, rank_count: u8) {
    let tiles = oracle::mahjong::list_tiles(suits, rank_count);
    let hands = oracle::mahjong::list_hands(&tiles);
    let find_completions =
        |hand| oracle::mahjong::find_completions_among(&tiles, hand, oracle::CORRECT_RULE);
    let completions: Vec<BTreeSet<_>> = hands.iter().map(|hand| find_completions(hand)).collect();
    let expected = join_lines(
        completions.iter().map(|completions| completions.first().unwrap().0.len().to_string()),
    );
    assert_solutions_print(checkout, "mahjong", &hands, &expected);
    assert!(
        checkout.run_prejudge("generate mahjong --all", "").expect_success() == join_lines(&hands)
    );

    let proofs = parse_json_lines(
        &checkout.run_prejudge("explain --format json", &join_lines(&hands)).expect_success(),
    );
    assert!(proofs.iter().map(crate::proofs::parse_mahjong_options).eq(completions));
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn fourth_suit_is_supported() {
    let checkout = build_edited_checkout(&[
        (TILE_SOURCE, "    Sou,\n", "    Sou,\n    /// Flowers.\n    Hua,\n"),
        (TILE_SOURCE, "[Suit; 3]", "[Suit; 4]"),
        (TILE_SOURCE, "Suit::Sou]", "Suit::Sou, Suit::Hua]"),
        (TILE_SOURCE, "b\"mps\"", "b\"mpsh\""),
        (TILE_SOURCE, "[Tile; 27]", "[Tile; 36]"),
    ]);
    assert_mahjong_matches_oracle(&checkout, "mpsh", 9);
    assert_contains(&checkout.run_prejudge("mahjong", "1x").stderr, "a suit (m, p, s or h)");
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn smaller_rank_count_is_supported() {
    let checkout = build_edited_checkout(&[
        (TILE_SOURCE, "RANKS: usize = 9", "RANKS: usize = 7"),
        (TILE_SOURCE, "; 27]", "; 21]"),
    ]);
    assert_mahjong_matches_oracle(&checkout, "mps", 7);
    assert_table_example_is_valid(&checkout);
    assert_contains(&checkout.run_prejudge("mahjong", "8m").stderr, "a rank (1 to 7)");
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn meld_may_span_the_suits() {
    let one_of_each_suit = ".flatten().chain((1..=9).map(|rank| {
        Meld(super::tile::Suit::ALL.map(|suit| Tile::new(rank, suit).unwrap()))
    }))\n";
    let checkout = build_edited_checkout(&[(MAHJONG_RULES, ".flatten()\n", one_of_each_suit)]);
    assert_eq!(
        checkout.run_prejudge("mahjong", "5s5m5p\n5m5p9s\n4m5p9s\n").expect_success(),
        "0\n1\n2\n"
    );
    assert_contains(
        &checkout.run_prejudge("explain 5m 5p 9s", "").expect_success(),
        "5s    5m 5p 5s  other",
    );
}

/// Checks the filter against the oracle under `rule` on decks of every length, and validates the
/// covering decks.
fn assert_blackjack_matches_oracle(checkout: &Checkout, rule: &str) {
    let covering_decks = checkout.run_prejudge("generate blackjack --all", "").expect_success();
    checkout.run_prejudge("validate blackjack", &covering_decks).expect_success();

    let covering_decks = covering_decks.lines().filter(|&line| line != "JOKER").map(String::from);
    let (mut input, mut expected) = (String::new(), String::new());
    for deck in covering_decks.chain(generate_decks().take(20_000)) {
        if let Some(answer) = oracle::blackjack::solve_deck(&deck, rule) {
            input += &format!("{deck}\n");
            expected += &format!("{answer}\n");
        }
    }
    assert!(checkout.run_prejudge("blackjack", &input).expect_success() == expected);
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn soft_17_rule_change_requires_updating_the_handwritten_files() {
    let hits_soft_17 = "self.value() >= 17 && !(self.value() == 17 && self.is_soft())";
    let checkout = build_edited_checkout(&[(BLACKJACK_RULES, "self.value() >= 17", hits_soft_17)]);
    assert_blackjack_matches_oracle(&checkout, "hits-soft-17");

    let rejected_run = checkout.run_prejudge("package blackjack new", "");
    assert_eq!((rejected_run.exit_code, checkout.resolve_path("new").exists()), (2, false));
    assert_contains(
        &rejected_run.stderr,
        "statement.tex, samples.txt, solution.c, validator.c, wrong.c",
    );
    assert_eq!(checkout.run_prejudge("solution blackjack", ""), rejected_run);
    checkout.run_prejudge("solution pentomino", "").expect_success();

    // Following the error message's instructions resolves the error.
    let fingerprint =
        rejected_run.stderr.split(' ').skip_while(|&token| token != "put").nth(1).unwrap();
    checkout.write_file("src/blackjack/package/fingerprint.txt", fingerprint);
    checkout.write_file("src/blackjack/package/samples.txt", "TAJ648TT\nT98K4T\n");
    checkout.run_cargo("build");
    assert_eq!(checkout.run_prejudge("package blackjack new", "").exit_code, 0);
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn dealer_may_win_ties() {
    let checkout =
        build_edited_checkout(&[(BLACKJACK_RULES, "player >= dealer", "player > dealer")]);
    assert_blackjack_matches_oracle(&checkout, "loses-ties");
    // A total of 21 can now lose to a tie, so the answer depends on the dealer's next cards.
    assert_contains(&checkout.run_prejudge("blackjack", "A2K3").stderr, "the deck is too short");
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn answers_and_proofs_follow_the_deal_order() {
    let checkout = build_edited_checkout(&[(
        "src/blackjack/play.rs",
        "[[first, third], [second, fourth]]",
        "[[first, second], [third, fourth]]",
    )]);
    let proof = checkout.run_prejudge("explain T29K35TTTT", "").expect_success();
    assert_contains(&proof, "T 2 (12)");
    assert_contains(&proof, "9 K (19)");

    // The new order equals the contest's on a deck whose second and third cards are swapped.
    let (mut input, mut expected) = (String::new(), String::new());
    for deck in generate_decks().take(2000) {
        if let Some(answer) = oracle::blackjack::solve_deck(&deck, oracle::CORRECT_RULE) {
            input += &format!("{}{}{}{}\n", &deck[..1], &deck[2..3], &deck[1..2], &deck[3..]);
            expected += &format!("{answer}\n");
        }
    }
    assert!(checkout.run_prejudge("blackjack", &input).expect_success() == expected);
}

#[test]
#[ignore = "builds the crate many times; CI runs it"]
fn unsupported_rule_change_fails_the_build_and_names_the_constraint() {
    let five_suits = [
        (TILE_SOURCE, "    Sou,\n", "    Sou,\n    Hua,\n    Zi,\n"),
        (TILE_SOURCE, "[Suit; 3]", "[Suit; 5]"),
        (TILE_SOURCE, "Suit::Sou]", "Suit::Sou, Suit::Hua, Suit::Zi]"),
        (TILE_SOURCE, "b\"mps\"", "b\"mpshz\""),
    ];
    let sixteen_pieces = [
        (PIECE_SOURCE, "Piece { F,", "Piece { A, B, C, D, F,"),
        (PIECE_SOURCE, "[F,", "[A, B, C, D, F,"),
        (PIECE_SOURCE, "; 12]", "; 16]"),
        (PIECE_SOURCE, "b\"F", "b\"ABCDF"),
        (PENTOMINO_RULES, "Piece::I =>", "Piece::A | Piece::B | Piece::C | Piece::D | Piece::I =>"),
    ];
    let runs_in_one_suit = "Tile::new(tile.rank() + 1, tile.suit()).filter(|_| tile.index() < 9)";
    let answer_source = "src/blackjack/mod.rs";
    let points = "(self as u8 + 1).min(10)";
    let zero_point_faces = "if self as u8 >= 10 { 0 } else { self as u8 + 1 }";
    let hand_dependent_points = "self.hard_sum.saturating_add(card.points() + u8::from(self.has_ace & (card == Card::King)))";
    let changes: &[(&[Edit], &str)] = &[
        (&five_suits, "at most 4 suits"),
        (&[(TILE_SOURCE, "RANKS: usize = 9", "RANKS: usize = 10")], "at most 9 ranks"),
        (&[(TILE_SOURCE, "RANKS: usize = 9", "RANKS: usize = 8")], "must hold suits times ranks"),
        (&[(TILE_SOURCE, "b\"mps\"", "b\"mpm\"")], "no two values may share a letter"),
        (
            &[(MAHJONG_RULES, "Tile::new(tile.rank() + 1, tile.suit())", runs_in_one_suit)],
            "must treat all suits alike",
        ),
        (&[(MAHJONG_RULES, ".flatten()\n", ".flatten().take(0)\n")], "within two draws of a meld"),
        (&[(MAHJONG_RULES, "run(tile)]", "run(tile), run(tile)]")], "list each meld once"),
        (&[(PENTOMINO_RULES, "MAY_HAVE_HOLES || !has_hole(shape)", "false")], "some pair must"),
        (&[(PENTOMINO_RULES, "MAY_FLIP.then", "(cells.len() < 10).then")], "every shape alike"),
        (&[(PENTOMINO_RULES, "col + 1)]\n", "col + 1 - row % 2)]\n")], "from every cell"),
        (&[(PENTOMINO_RULES, "col + 1)]\n", "col + 9)]\n")], "at most 4 cells away"),
        (&sixteen_pieces, "at most 15 pieces"),
        (&[(PENTOMINO_RULES, "take(4)", "take(3)")], "must give the same set"),
        (&[(PENTOMINO_RULES, "col + 1)]\n", "col + 2)]\n")], "`beside` must be mutual"),
        (&[(BLACKJACK_RULES, "BEST: u8 = 21", "BEST: u8 = 15")], "the best total must be from 20"),
        (&[(BLACKJACK_RULES, points, "self as u8 + 1")], "no two cards may be a bust"),
        (&[(BLACKJACK_RULES, points, zero_point_faces)], "every card must bring a hand nearer"),
        (&[(BLACKJACK_RULES, "value() >= 17", "value() == 17")], "a bust must stop the dealer"),
        (
            &[(BLACKJACK_RULES, "self.hard_sum > BEST", "self.hard_sum >= BEST")],
            "a value over `BEST`",
        ),
        (&[(BLACKJACK_RULES, "player >= dealer", "player == dealer")], "must beat all"),
        (
            &[(
                BLACKJACK_RULES,
                "self.hard_sum.saturating_add(card.points())",
                hand_dependent_points,
            )],
            "must do so in every hand",
        ),
        (&[("src/blackjack/card.rs", "789T", "789X")], "must name the same letters"),
        (&[(answer_source, "= \"No\"", "= \"high card\"")], "must be one word"),
        (&[(answer_source, "= \"No\"", "= \"YES\"")], "must differ in more than letter case"),
    ];
    for (edits, constraint) in changes {
        let run = create_edited_checkout(edits).try_run_cargo(CHECK_COMMAND);
        assert_ne!(run.exit_code, 0, "{constraint}");
        assert_contains(&run.stderr, constraint);
    }
}

/// Creates the files that `docs/new-problem.md` lists, and applies its diffs.
fn add_knight_problem(checkout: &Checkout) {
    let page = fs::read_to_string(format!("{ROOT}/docs/new-problem.md")).unwrap();
    let find_blocks =
        |prefix| page.split(prefix).skip(1).map(|rest| rest.split_once("```").unwrap().0);
    for block in find_blocks("```rust,ignore\n// ") {
        let (name, source) = block.split_once('\n').unwrap();
        checkout.write_file(name, source);
    }
    for hunk in find_blocks("```diff\n").flat_map(|block| block.split("--- ").skip(1)) {
        let (name, lines) = hunk.split_once('\n').unwrap();
        let lines: Vec<_> = lines.lines().map(|line| &line[1..]).collect();
        checkout.edit_file(name, lines[0], &lines.join("\n"));
    }
}

#[test]
#[ignore = "builds the binary again; CI runs it"]
fn documented_rule_changes_and_new_problem_work() {
    // The build must still detect edits after `cargo package`.
    let checkout = build_edited_checkout(&[]);
    checkout.run_cargo("package --allow-dirty");
    checkout.edit_file(MAHJONG_RULES, "tile.rank() + 1", "tile.rank() % 9 + 1");
    checkout.edit_file(PENTOMINO_RULES, "MAY_FLIP: bool = true", "MAY_FLIP: bool = false");
    checkout.run_cargo("build");
    let capture_stdout =
        |arguments: &str, input: &str| checkout.run_prejudge(arguments, input).expect_success();
    assert_contains(&capture_stdout("explain mahjong 9m 1m 2m", ""), "9m 1m 2m: 0");
    assert_contains(&capture_stdout("solution mahjong", ""), "/* 1m 2m */ \"110111110");
    assert_pentomino_matches_oracle(&checkout, "never-flips");
    assert_table_example_is_valid(&checkout);

    add_knight_problem(&checkout);
    checkout.run_cargo("build");
    assert_eq!(capture_stdout("-", "a1 h8\nb1,c3\na1 b2\ne4 e4\n"), "6\n1\n4\n0\n");
    assert_eq!(
        capture_stdout("explain knight a1 h8 --format json", ""),
        "{\"query\":\"a1 h8\",\"answer\":\"6\"}\n"
    );
    assert_eq!(capture_stdout("table knight", "").lines().count(), 1 + 64 * 64);
    capture_stdout("validate knight", &capture_stdout("generate knight", ""));
    let verify_run = checkout.run_prejudge("verify knight -- target/debug/prejudge", "");
    assert_eq!(verify_run.exit_code, 0, "{}", verify_run.stderr);
    assert_contains(&verify_run.stdout, "4,096");
    checkout.run_cargo("clippy -- -D warnings");
}

#[test]
#[ignore = "builds the library's tests again; CI runs it"]
fn new_problem_with_an_ambiguous_query_fails_a_unit_test() {
    const TEST_COMMAND: &str = "test --lib --no-default-features --profile dev no_line";
    let checkout = Checkout::new();
    add_knight_problem(&checkout);
    checkout.run_cargo(TEST_COMMAND);

    // After these edits, the knight query `A9A9` is also a valid blackjack deck.
    checkout.edit_file("src/knight/rules.rs", "(b'1'..=b'8')", "(b'2'..=b'9')");
    checkout.edit_file("src/knight/rules.rs", "(b'a'..=b'h')", "(b'A'..=b'H')");
    checkout.edit_file("src/knight/mod.rs", "\"{} {}\"", "\"{}{}\"");
    checkout.edit_file("src/knight/mod.rs", "= \"a1 h8\"", "= \"A2H9\"");
    let run = checkout.try_run_cargo(TEST_COMMAND);
    assert_ne!(run.exit_code, 0);
    assert_contains(&run.stdout, "of knight is a query of blackjack too");
}
