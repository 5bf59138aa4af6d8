//! Checks every proof that `explain` prints against the oracle.

use std::{collections::BTreeSet, fs};

use serde_json::{Value, from_value, json};

use crate::{
    oracle::{
        self, CORRECT_RULE,
        pentomino::{Cells, canonicalize, get_piece_cells, get_shapes, parse_cells},
    },
    support::{
        PROBLEMS, ROOT, Run, assert_contains, join_lines, list_queries, make_prejudge_command,
        parse_json_lines, run_prejudge,
    },
};

/// Each query of `problem` with its proof. Asserts the proof's `query` and `answer` fields.
fn collect_proofs(problem: &str, flags: &str) -> impl Iterator<Item = (String, Value)> {
    let queries = list_queries(problem);
    let arguments = format!("explain {problem} --format json {flags}");
    let proofs = parse_json_lines(&run_prejudge(&arguments, join_lines(&queries)).expect_success());
    assert_eq!(proofs.len(), queries.len());
    for (query, proof) in queries.iter().zip(&proofs) {
        assert_eq!(proof["query"], *query);
        assert_eq!(proof["answer"], oracle::solve_query(problem, query, CORRECT_RULE), "{query}");
    }
    queries.into_iter().zip(proofs)
}

/// The cells that `rows` cover. Asserts that they are the two pieces of `pair`.
fn parse_tiling(rows: &Value, pair: &str, rule: &str) -> Cells {
    let iterate_rows = || rows.as_array().unwrap().iter().map(|row| row.as_str().unwrap());
    for (letter, piece_symbol) in pair.chars().zip([pair[..1].to_owned(), pair[1..].to_lowercase()])
    {
        let piece_cells = parse_cells(iterate_rows(), |symbol| piece_symbol.contains(symbol));
        assert_eq!(
            canonicalize(&piece_cells, rule),
            canonicalize(&get_piece_cells(letter), rule),
            "{pair}"
        );
    }
    let all_cells = parse_cells(iterate_rows(), |symbol| symbol != '.');
    assert_eq!(all_cells.len(), 10);
    all_cells
}

/// Asserts that `proof` has each shared shape exactly once, tiled with the pieces of `query`.
pub fn assert_pentomino_proof(query: &str, proof: &Value, rule: &str) {
    let (yellow, red) = (&query[..2], &query[3..]);
    let mut actual_shapes = Vec::new();
    for shape in proof["shapes"].as_array().unwrap() {
        let cells = parse_tiling(&shape["yellow"], yellow, rule);
        assert_eq!(cells, parse_tiling(&shape["red"], red, rule), "{query}");
        actual_shapes.push(canonicalize(&cells, rule));
    }
    actual_shapes.sort();
    assert!(
        actual_shapes.iter().eq(get_shapes(yellow, rule).intersection(&get_shapes(red, rule))),
        "{query}"
    );
}

#[test]
fn pentomino_proofs_draw_every_shared_shape_with_the_named_pieces() {
    for ((query, full_proof), (_, default_proof)) in
        collect_proofs("pentomino", "--all").zip(collect_proofs("pentomino", ""))
    {
        assert_pentomino_proof(&query, &full_proof, CORRECT_RULE);
        let all_shapes = full_proof["shapes"].as_array().unwrap();
        assert_eq!(default_proof["shapes"], json!(all_shapes[..all_shapes.len().min(1)]));
    }
}

/// The completions that `proof` lists. Asserts that there is no duplicate.
pub fn parse_mahjong_options(proof: &Value) -> BTreeSet<oracle::mahjong::Completion> {
    let parse_tiles = |list: &Value| from_value::<Vec<String>>(list.clone()).unwrap();
    let options = proof["options"].as_array().unwrap();
    let completions: BTreeSet<_> = options
        .iter()
        .map(|option| (parse_tiles(&option["draw"]), parse_tiles(&option["meld"])))
        .collect();
    assert_eq!(completions.len(), options.len(), "{proof}");
    completions
}

#[test]
fn mahjong_proofs_list_every_option() {
    for (hand, proof) in collect_proofs("mahjong", "") {
        assert_eq!(
            parse_mahjong_options(&proof),
            oracle::mahjong::find_completions(&hand, CORRECT_RULE),
            "{hand}"
        );
    }
}

#[test]
fn blackjack_proofs_play_every_number_of_hits() {
    use oracle::blackjack::{compute_total, play_games};
    use prejudge::{Query, blackjack::Deck};

    for (text, proof) in collect_proofs("blackjack", "") {
        let (games, deck) = (play_games(&text, CORRECT_RULE), text.parse::<Deck>().unwrap());
        let plays = games.iter().enumerate().map(|(hits, game)| {
            let [player, dealer] =
                [&game.player, &game.dealer].map(|hand| compute_total(hand, CORRECT_RULE).0);
            json!({"hits": hits, "player": player, "dealer": dealer, "win": game.win})
        });
        assert_eq!(proof["plays"], plays.collect::<Value>(), "{text}");

        for (game, play) in games.iter().zip(deck.proof()) {
            let hands: [_; 2] = deck.hands(&play).into();
            let hands = hands.map(|hand| hand.iter().map(ToString::to_string).collect::<String>());
            assert_eq!(hands.each_ref(), [&game.player, &game.dealer], "{text}");
        }
    }
}

#[test]
fn text_proofs_fit_in_80_columns() {
    for problem in PROBLEMS {
        let mut input = join_lines(list_queries(problem));
        if problem == "blackjack" {
            // The covering decks have the longest hands.
            input += &run_prejudge("generate blackjack --all", "").expect_success();
        }
        let text = run_prejudge(&format!("explain {problem} --all"), &input).expect_success();
        assert!(text.lines().count() > 3 * input.lines().count());
        assert_eq!(text.lines().find(|line| line.chars().count() > 80), None);
    }
}

#[test]
fn colour_adds_only_escape_sequences() {
    let run_explain = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        Run::execute_command(make_prejudge_command("explain pentomino IU TZ").envs(variables))
            .expect_success()
    };
    let (plain, coloured) = (run_explain(&[]), run_explain(&["CLICOLOR_FORCE"]));
    assert_eq!(run_explain(&["CLICOLOR_FORCE", "NO_COLOR"]), plain);
    assert!(coloured.contains("\x1b[43m") && coloured.contains("\x1b[41m"));

    let stripped = coloured.split('\x1b').filter_map(|segment| Some(segment.split_once('m')?.1));
    assert_eq!(stripped.collect::<String>(), plain);
}

#[test]
fn readme_svg_is_up_to_date() {
    let generated = run_prejudge("explain pentomino PU VZ --format svg", "").expect_success();
    let committed = fs::read_to_string(format!("{ROOT}/docs/proof.svg")).unwrap();
    assert!(
        generated == committed,
        "run: prejudge explain pentomino PU VZ --format svg > docs/proof.svg"
    );
}

#[test]
fn svg_format_is_rejected_for_mahjong() {
    let run = run_prejudge("explain mahjong 123m --format svg", "");
    assert_eq!((run.exit_code, run.stdout.as_str()), (2, ""));
    assert_contains(&run.stderr, "mahjong has no SVG pictures");
}
