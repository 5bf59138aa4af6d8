//! Java solutions, with warm and cold starts.

use std::env;

use super::harness::{
    assert_failed_with_warm_start, assert_passed_with_warm_start, assert_verdict, get_report,
    read_solution, verify_first_file, verify_mahjong_source,
};
use crate::support::assert_contains;

/// The correct solution, with `body` as the body of `main`.
fn replace_main_body(body: &str) -> String {
    read_solution("Mahjong.java").replace("System.out.println(solve(System.in));", body)
}

/// `PATH`, prefixed with the JDK of this `version`, which `.ci/packages` installs.
fn make_path_with_jdk(version: u32) -> String {
    format!(
        "{}/bin:{}",
        super::get_toolchain_directory(&format!("openjdk-{version}")),
        env::var("PATH").unwrap()
    )
}

#[test]
#[ignore = "needs a JDK"]
fn common_contest_idioms_pass_with_warm_start() {
    let idioms = [
        "try { System.out.println(solve(System.in)); System.exit(0); } finally { System.out.println(7); }",
        "Runtime runtime = Runtime.getRuntime(); System.out.println(solve(System.in)); runtime.exit(0);",
        "int answer = solve(System.in); Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(answer)));",
        "try (var out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); \
              var in = new FileInputStream(FileDescriptor.in)) { out.println(solve(in)); }",
        "new Thread(null, () -> { try (var out = new PrintWriter(System.out)) { out.println(solve(System.in)); } \
              catch (IOException e) { throw new RuntimeException(e); } }, \"\", 1 << 26).start();",
        "if (System.getProperty(\"ONLINE_JUDGE\") != null && System.setProperty(\"seen\", \"\") == null) \
              System.out.println(solve(System.in));",
    ];
    for idiom in idioms {
        assert_passed_with_warm_start(&verify_mahjong_source(
            "1191 B.java",
            &replace_main_body(idiom),
        ));
    }
    let packaged_source = format!("package 백준.b;\n{}", read_solution("Mahjong.java"));
    assert_passed_with_warm_start(&verify_mahjong_source("Задача.java", &packaged_source));
}

#[test]
#[ignore = "needs a JDK"]
fn rare_failure_is_found_with_warm_start() {
    let cases = [
        ("throw new Error();", "Crash"),
        ("{ System.out.println(solve(in)); Runtime.getRuntime().halt(3); }", "Crash"),
        (
            "Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(0)));",
            "Extra output",
        ),
        ("for (;;) System.out.println(line);", "Endless output"),
        ("for (;;) Thread.sleep(9);", "Time-out"),
        ("held = new int[1][1 << 28];", "Memory limit"),
    ];
    for (statement, verdict) in cases {
        let body = format!(
            "var line = new String(System.in.readAllBytes()); var in = new ByteArrayInputStream(line.getBytes()); \
             if (line.contains(\"1\") && line.contains(\"5\") && line.contains(\"9\")) {statement} \
             System.out.println(solve(in));"
        );
        let result = verify_first_file(
            "mahjong --memory 256 --timeout 4",
            &[("a.java", &replace_main_body(&body))],
            &[],
        );
        assert_failed_with_warm_start(&result, verdict);
    }
}

#[test]
#[ignore = "needs a JDK"]
fn main_class_is_selected_as_on_a_judge() {
    let format_class = |declaration: &str, exit_code: u8| {
        format!(
            "{declaration} {{ public static void main(String[] args) {{ System.exit({exit_code}); }} }}\n"
        )
    };
    let sources = [
        ("a.java", format_class("class Aid", 4) + &format_class("public class Zed", 3)),
        ("a.java", format_class("class Aid", 4) + &format_class("class Main", 3)),
        ("Zed.java", format_class("class Aid", 4) + &format_class("class Zed", 3)),
        (
            "a.java",
            "class Aid { void main() {} }\n".to_owned()
                + &format_class("class Zed", 3)
                + &format_class("class Bee", 4),
        ),
    ];
    for (name, source) in sources {
        assert_eq!(verify_mahjong_source(name, &source)["found"], "exit status: 3", "{source}");
    }
}

#[test]
#[ignore = "needs a JDK"]
fn compile_error_names_the_symbol() {
    let rejected = verify_mahjong_source("a.java", &replace_main_body("oops();"));
    assert_eq!(rejected["cause"], "(a.java:22: error: cannot find symbol: method oops())");
}

#[test]
#[ignore = "needs several JDKs"]
fn each_jdk_supports_warm_start_or_is_reported_as_too_old() {
    let classic_source = read_solution("Mahjong.java");
    let compact_source =
        replace_main_body("IO.println(solve(new ByteArrayInputStream(IO.readln().getBytes())));")
            .replace("public class Mahjong {", "")
            .replace("public static void main(String[] args)", "void main()")
            .replace("static ", "")
            .replace("}\n}", "}");
    let verify_with_jdk = |jdk, source: &str| {
        verify_first_file("mahjong", &[("a.java", source)], &[("PATH", &make_path_with_jdk(jdk))])
    };

    assert_passed_with_warm_start(&verify_with_jdk(11, &classic_source));
    assert_passed_with_warm_start(&verify_with_jdk(25, &compact_source));
    let with_arguments = compact_source.replace("main()", "main(String[] args)");
    let instance_main = classic_source.replace("public static void main", "void main");
    let jdk25_sources = [&compact_source, &with_arguments, &instance_main];
    assert_passed_with_warm_start(&verify_with_jdk(25, &instance_main));
    for source in jdk25_sources {
        let rejected = verify_with_jdk(11, source);
        assert_verdict(&rejected, "Compile error");
        let advice = get_report(&rejected).split_once("error: ").unwrap().1;
        assert_contains(advice, "needs JDK 25, and this is JDK 11");
    }
    let rejected = verify_with_jdk(8, &classic_source);
    assert_verdict(&rejected, "Cannot run");
    assert_contains(get_report(&rejected), "JDK 8");
}

#[test]
#[ignore = "needs a JDK"]
fn failure_that_depends_on_iteration_order_is_found() {
    // Three hands get a wrong answer under half of all hash seeds. `--quick` tests one of them.
    let body = "int answer = solve(System.in), nines = held['m'][9] + held['p'][9] + held['s'][9]; \
        System.out.println(answer == 0 && nines == 3 ? Set.of(0, 1).iterator().next() : answer);";
    let is_found =
        |_| verify_mahjong_source("a.java", &replace_main_body(body))["verdict"] == "Wrong answer";
    // One verification misses the bug with probability 1/256, so a second attempt is allowed.
    assert!((0..2).any(is_found));
}

#[test]
#[ignore = "needs a JDK"]
fn jvm_option_variables_do_not_change_the_verdict() {
    let options = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA_OPTIONS"]
        .map(|name| (name, "-XX:+UseG1GC"));
    assert_passed_with_warm_start(&verify_first_file(
        "mahjong",
        &[("a.java", &read_solution("Mahjong.java"))],
        &options,
    ));
}
