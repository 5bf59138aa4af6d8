//! The `prejudge` command.

// Linking the unwinder statically avoids loading `libgcc_s` at startup, which is a tenth of the
// time of one query. The block declares no functions, so it enables no unsafe call.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static")]
#[allow(unsafe_code)]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    prejudge::main()
}
