//! Conversions between enum variants and the letters that name them. The build script also compiles
//! this file.

/// Implements `letter`, `from_letter` and `Display` for the enum `$type`. `$letters` has one letter
/// for each variant in its `ALL`.
macro_rules! impl_letters {
    ($type:ident, $letters:literal) => {
        const _: () = {
            assert!($letters.len() == $type::ALL.len(), "each value in `ALL` needs one letter");
            let mut i = 0;
            while i < $letters.len() {
                assert!($type::ALL[i] as usize == i, "`ALL` must be in the order of the enum");
                assert!($letters[i].is_ascii_alphanumeric(), "a name is a Latin letter or a digit");
                assert!(
            matches!($type::from_letter($letters[i]), Some(value) if value as usize == i),
                    "no two values may share a letter, in either case"
                );
                i += 1;
            }
        };

        impl $type {
            #[inline]
            pub(crate) const fn letter(self) -> u8 {
                $letters[self as usize]
            }

            /// Returns the variant that `letter` names, in either case. It uses a lookup table,
            /// because a `match` on random letters is often mispredicted.
            #[inline]
            pub(crate) const fn from_letter(letter: u8) -> Option<$type> {
                const BY_LETTER: [Option<$type>; 256] = {
                    let (mut table, mut i) = ([None; 256], 0);
                    while i < $letters.len() {
                        table[$letters[i].to_ascii_lowercase() as usize] = Some($type::ALL[i]);
                        table[$letters[i].to_ascii_uppercase() as usize] = Some($type::ALL[i]);
                        i += 1;
                    }
                    table
                };
                BY_LETTER[letter as usize]
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                char::from(self.letter()).fmt(f)
            }
        }
    };
}
pub(crate) use impl_letters;
