//! JSON values that serialize directly from their sources, without an intermediate collection.

use serde_core::{Serialize, Serializer};

/// A JSON string, from bytes that are known to be ASCII.
pub struct AsciiString<B>(pub B);

/// A JSON array of an iterator's items.
pub struct JsonArray<I>(pub I);

/// A JSON object whose fields are written in array order.
pub struct JsonObject<T, const N: usize>(pub [(&'static str, T); N]);

impl<B: AsRef<[u8]>> Serialize for AsciiString<B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(str::from_utf8(self.0.as_ref()).unwrap_or_default())
    }
}

impl<I: Iterator<Item: Serialize> + Clone> Serialize for JsonArray<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

impl<T: Serialize, const N: usize> Serialize for JsonObject<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
