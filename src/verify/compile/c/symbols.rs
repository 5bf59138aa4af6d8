//! The external symbols of an object file, as `nm` lists them.

use std::collections::HashSet;

#[derive(Default)]
pub struct Symbols {
    pub undefined: Vec<String>,
    pub strong: HashSet<String>,
    /// Any number of objects may define these, such as a template's functions.
    pub weak: HashSet<String>,
}

impl Symbols {
    /// Each line of `listing` has an address or blanks, a type letter, and a name.
    pub fn parse(listing: &str) -> Symbols {
        let mut symbols = Symbols::default();
        for line in listing.lines() {
            let after_address = line.split_once(' ').map(|(_, rest)| rest.trim_start());
            match after_address.and_then(|rest| rest.split_once(' ')) {
                Some(("U", name)) => symbols.undefined.push(name.into()),
                Some(("W" | "V" | "u" | "C", name)) => _ = symbols.weak.insert(name.into()),
                Some(("w" | "v", _)) | None => {}
                Some((_, name)) => _ = symbols.strong.insert(name.into()),
            }
        }
        symbols
    }

    /// Marks as weak each definition that `nm --no-weak` leaves out of its `listing`. For Mach-O,
    /// `nm` gives weak and strong definitions the same letter.
    pub fn mark_weak(&mut self, listing: &str) {
        let strong = Symbols::parse(listing).strong;
        self.weak.extend(self.strong.extract_if(|name| !strong.contains(name)));
    }

    pub fn defines(&self, name: &str) -> bool {
        self.strong.contains(name) || self.weak.contains(name)
    }

    /// Mach-O's names start with an underscore.
    pub fn defines_main(&self) -> bool {
        self.defines("main") || self.defines("_main")
    }
}
