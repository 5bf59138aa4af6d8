//! Multi-file blackjack projects, with the rows expected from building each one manually.

use super::harness::get_blackjack_source;

pub struct Project {
    pub files: Vec<(String, String)>,
    /// The expected rows, each as `verdict: files`, with the entry point first.
    pub rows: Vec<String>,
}

fn make_project(files: &[(&str, &str)], rows: &[&str]) -> Project {
    let files = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    Project { files, rows: rows.iter().map(|&row| row.into()).collect() }
}

pub const C_HEADER: &str = "int can_win(const char *deck);\n";

pub const PYTHON_RULES: &str = "
def total(hand):
  low = sum(min('A23456789TJQK'.index(card) + 1, 10) for card in hand)
  return low + 10 * ('A' in hand and low < 12)
def wins(deck):
  for taken in range(4, len(deck)):
    player, dealer = deck[0] + deck[2] + deck[4:taken], deck[1] + deck[3]
    if total(player) > 21: return False
    for card in deck[taken:]: dealer += card * (total(dealer) < 17)
    if total(dealer) > 21 or total(player) >= total(dealer): return True
";
pub const PYTHON_MAIN: &str =
    "for deck in iter(input, 'JOKER'): print('Yes' if wins(deck) else 'No')\n";

pub const JAVA_HAND: &str = r#"class Hand {
    static int total(String hand) {
        int low = 0;
        for (char card : hand.toCharArray()) low += Math.min("A23456789TJQK".indexOf(card) + 1, 10);
        return hand.contains("A") && low < 12 ? low + 10 : low;
    }
    public static boolean wins(String deck) {
        for (int taken = 4; ; taken++) {
            String player = "" + deck.charAt(0) + deck.charAt(2) + deck.substring(4, taken);
            String dealer = "" + deck.charAt(1) + deck.charAt(3);
            if (total(player) > 21) return false;
            for (int next = taken; total(dealer) < 17; next++) dealer += deck.charAt(next);
            if (total(dealer) > 21 || total(player) >= total(dealer)) return true;
        }
    }
}"#;
pub const JAVA_MAIN: &str = r#"public class Main {
    public static void main(String[] args) throws Exception {
        var in = new java.util.Scanner(System.in);
        for (String deck; !(deck = in.next()).equals("JOKER");) System.out.println(Hand.wins(deck) ? "Yes" : "No");
    }
}"#;

pub fn get_c_rules() -> String {
    let full_source = get_blackjack_source().replace("static int can_win", "int can_win");
    full_source[..full_source.find("int main").unwrap()].into()
}

pub fn get_c_main() -> String {
    let full_source = get_blackjack_source();
    let headers = "#include <stdio.h>\n#include <string.h>\n#include \"rules.h\"\n";
    headers.to_owned() + &full_source[full_source.find("int main").unwrap()..]
}

/// Mutates the `correct` source so that the dealer wins ties.
pub fn make_tie_mutant(correct: &str) -> String {
    assert!(correct.contains(">= total(dealer)"));
    correct.replace(">= total(dealer)", "> total(dealer)")
}

pub fn list_c_projects() -> Vec<Project> {
    let (full_source, main, rules) = (get_blackjack_source(), get_c_main(), get_c_rules());
    let (main_c, rules_c, header) =
        (("main.c", &*main), ("rules.c", &*rules), ("rules.h", C_HEADER));
    let passed_row = "Passed: main.c rules.c rules.h";
    let outdated_rules = "#include \"rules.h\"\nint can_win(const char *deck) { return 1; }";
    let driver = "#include <stdio.h>\n#include \"rules.h\"\nint main(void) { puts(can_win(\"TTT9T\") ? \"ok\" : \"bad\"); }";
    let custom_read = "#include <stdio.h>\nint read(char *deck) { return scanf(\"%63s\", deck); }";
    let calls_read = "int read(char *);\n".to_owned()
        + &full_source.replace("scanf(\"%63s%*[^ \\t\\r\\n]\", deck)", "read(deck)");
    let opens_data =
        full_source.replace("char deck[64]", "fgetc(fopen(\"words.dat\", \"r\")); char deck[64]");
    vec![
        make_project(&[("main.c", &full_source)], &["Passed: main.c"]),
        make_project(&[("game.c", &make_tie_mutant(&full_source))], &["Wrong answer: game.c"]),
        make_project(&[("main.c", "int main(void) { oops }")], &["Compile error: main.c"]),
        make_project(
            &[("one.c", &full_source), ("two.c", &make_tie_mutant(&full_source))],
            &["Passed: one.c", "Wrong answer: two.c"],
        ),
        make_project(
            &[main_c, rules_c, header, ("old_rules.c", outdated_rules), ("demo.c", driver)],
            &[passed_row],
        ),
        make_project(
            &[main_c, ("rules.c", "oops"), header],
            &["Compile error: main.c rules.c rules.h"],
        ),
        make_project(
            &[main_c, ("a.c", outdated_rules), ("b.c", &rules), header],
            &["Compile error: main.c a.c b.c rules.h"],
        ),
        make_project(
            &[main_c, rules_c, header, ("test_it.c", "#include <unity.h>\nint main() {}")],
            &[passed_row],
        ),
        make_project(&[("main.c", &calls_read), ("io.c", custom_read)], &["Passed: main.c io.c"]),
        make_project(&[main_c, rules_c, ("rules.h", "#include \"rules.c\"")], &[passed_row]),
        make_project(&[("main.c", &opens_data), ("words.dat", "")], &["Passed: main.c"]),
        make_project(
            &[
                ("src/main.c", &main),
                ("src/core/rules.c", &rules),
                ("include/rules.h", C_HEADER),
                ("old/rules.c", outdated_rules),
            ],
            &["Passed: src/main.c include/rules.h src/core/rules.c"],
        ),
    ]
}

pub fn list_other_projects() -> Vec<Project> {
    let main = format!("from rules import wins\n{PYTHON_MAIN}");
    let (main_py, rules_py) = (("main.py", &*main), ("rules.py", PYTHON_RULES));
    let full_source = format!("{PYTHON_RULES}{PYTHON_MAIN}");
    let main_using_decks = PYTHON_MAIN.replace("iter(input, 'JOKER')", "decks");
    let (main_java, hand_java) = (("Main.java", JAVA_MAIN), ("Hand.java", JAVA_HAND));
    let uses_stack = JAVA_MAIN.replace("var in", "new Stack<String>().push(\"\"); var in");
    let loads_resource =
        JAVA_MAIN.replace("var in", "Main.class.getResourceAsStream(\"words.txt\").read(); var in");
    let uses_reflection = JAVA_MAIN.replace("var in", "Class.forName(\"Plugin\"); var in");
    let rust_main =
        "mod five;\nfn main() { std::io::stdin().lines().count(); std::process::exit(five::FIVE) }";
    vec![
        make_project(
            &[("game.py", &format!("import random\nrandom.seed(1){full_source}"))],
            &["Passed: game.py"],
        ),
        make_project(&[main_py], &["Crash: main.py"]),
        make_project(
            &[main_py, ("rules.py", &make_tie_mutant(PYTHON_RULES)), ("plot.py", "import nothing")],
            &["Wrong answer: main.py rules.py"],
        ),
        make_project(
            &[main_py, rules_py, ("try_it.py", "import rules\nprint('ok')")],
            &["Passed: main.py rules.py"],
        ),
        make_project(
            &[("main.py", &full_source), ("test_main.py", "import main\nprint('ok')")],
            &["Passed: main.py"],
        ),
        make_project(
            &[
                ("main.py", &format!("from feed import decks{PYTHON_RULES}{main_using_decks}")),
                ("feed.py", "decks = open(0).read().split()[:-1]"),
            ],
            &["Passed: main.py feed.py"],
        ),
        make_project(
            &[
                ("game/__init__.py", ""),
                ("game/main.py", &main.replace("rules", ".rules")),
                ("game/rules.py", &format!("open('data/a.json'){PYTHON_RULES}")),
                ("data/a.json", ""),
            ],
            &["Passed: game/main.py game/__init__.py game/rules.py"],
        ),
        make_project(
            &[("Blackjack.java", &format!("{JAVA_MAIN}{JAVA_HAND}"))],
            &["Passed: Blackjack.java"],
        ),
        make_project(
            &[
                ("Main.java", &loads_resource),
                ("Rules.java", JAVA_HAND),
                ("HandTest.java", "import org.junit.*; class HandTest {}"),
                ("words.txt", ""),
            ],
            &["Passed: Main.java Rules.java"],
        ),
        make_project(
            &[
                ("Main.java", &format!("import java.util.*;{uses_stack}")),
                hand_java,
                ("Stack.java", "class Stack<T> { void push(T top) { throw null; } }"),
            ],
            &["Crash: Main.java Hand.java Stack.java"],
        ),
        make_project(
            &[main_java, hand_java, ("Copy.java", &make_tie_mutant(JAVA_HAND))],
            &["Passed: Main.java Hand.java"],
        ),
        make_project(
            &[
                ("src/Game/Main.java", &format!("package Game; import Logic.*;{JAVA_MAIN}")),
                ("src/Logic/Hand.java", &format!("package Logic; public {JAVA_HAND}")),
            ],
            &["Passed: src/Game/Main.java src/Logic/Hand.java"],
        ),
        make_project(
            &[("Main.java", &uses_reflection), hand_java, ("Plugin.java", "class Plugin {}")],
            &["Passed: Main.java Hand.java"],
        ),
        make_project(
            &[
                ("src/main/java/Main.java", &format!("{loads_resource}{JAVA_HAND}")),
                ("src/main/resources/words.txt", ""),
            ],
            &["Passed: src/main/java/Main.java"],
        ),
        make_project(
            &[("main.cpp", &get_c_main()), ("rules.c", &get_c_rules()), ("rules.h", C_HEADER)],
            &["Passed: main.cpp rules.c rules.h"],
        ),
        make_project(
            &[("main.rs", rust_main), ("five.rs", "pub const FIVE: i32 = 5;")],
            &["Crash: main.rs five.rs"],
        ),
    ]
}
