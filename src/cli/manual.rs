//! The `prejudge completions` and `prejudge man` commands, both generated from the argument parser.

use clap_complete::Shell;
use clap_mangen::Man;

use crate::console::message;

pub fn print_completions(shell: Shell, mut command: clap::Command) -> anyhow::Result<()> {
    // Generate into memory, because `clap_complete` panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    message::write_stdout(&script)
}

/// Prints the manual as one page, with a section for each subcommand of `command`.
pub fn print_manual(command: clap::Command) -> anyhow::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();

    let (mut page, main_page) = (Vec::new(), Man::new(command.clone()));
    main_page.render_title(&mut page)?;
    main_page.render_name_section(&mut page)?;
    main_page.render_synopsis_section(&mut page)?;
    main_page.render_description_section(&mut page)?;
    main_page.render_options_section(&mut page)?;
    let notes = command.get_after_help().unwrap_or_default().to_string();
    page.extend(format_verbatim_section("NOTES", &notes));
    for command in command.get_subcommands_mut() {
        let title = format!("PREJUDGE {}", command.get_name().to_uppercase());
        page.extend(format_verbatim_section(&title, &command.render_help().to_string()));
    }
    message::write_stdout(&page)
}

fn format_verbatim_section(title: &str, text: &str) -> Vec<u8> {
    let mut roff = clap_mangen::roff::Roff::new();
    roff.control("SH", [title]).control("nf", []);
    roff.text([clap_mangen::roff::roman(text.trim_end())]).control("fi", []);
    roff.to_roff().into_bytes()
}
