//! Builds the perfect hash map that indexes a table's rows.

use std::{fmt, hash::Hasher};

use phf_shared::{FmtConst, PhfHash};
use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;

/// Returns a `phf::Map<[u8; N], _>` expression that maps each of `keys` to its row index.
///
/// A `phf` map lists its entries in hash order, so the records stay in a sorted array and the map
/// holds only indices into that array.
pub fn index<const N: usize>(keys: impl Iterator<Item = [u8; N]>) -> TokenStream {
    let mut map = phf_codegen::Map::new();
    for (row_index, key) in keys.enumerate() {
        map.entry(AsciiKey(key), row_index.to_string());
    }
    map.build().to_token_stream()
}

/// A key that hashes like `[u8; N]` but is emitted as `*b"PU"` rather than `[80, 85]`. Unlike
/// `&str`, it holds no pointer that the loader would have to relocate at startup.
#[derive(PartialEq, Eq, Hash)]
struct AsciiKey<const N: usize>([u8; N]);

impl<const N: usize> PhfHash for AsciiKey<N> {
    fn phf_hash<H: Hasher>(&self, state: &mut H) {
        self.0.phf_hash(state);
    }
}

impl<const N: usize> FmtConst for AsciiKey<N> {
    fn fmt_const(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "*{}", Literal::byte_string(&self.0))
    }
}
