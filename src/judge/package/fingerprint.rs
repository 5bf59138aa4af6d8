//! Detects that a problem's rules have changed since its handwritten package files were written.

use std::hash::Hasher;

use siphasher::sip::SipHasher13;

use crate::{
    Answer, Error,
    contract::{Contract, Kit},
};

pub fn ensure_current<Q: Contract>(kit: &Kit) -> Result<(), Error> {
    let fingerprint = compute_fingerprint::<Q>(kit);
    if kit.fingerprint.trim() == fingerprint {
        Ok(())
    } else {
        Err(Error::Outdated { problem: Q::NAME, files: kit.handwritten_files, fingerprint })
    }
}

/// Hashes every listed query with its answer, and the rule statistics of `kit`. Unlike the standard
/// library's hasher, `SipHasher13` is stable across Rust releases.
fn compute_fingerprint<Q: Contract>(kit: &Kit) -> String {
    let (mut hasher, mut line) = (SipHasher13::new(), Vec::new());
    for query in Q::all() {
        line.clear();
        query.write(&mut line);
        line.push(b'\n');
        hasher.write(&line);
        hasher.write(query.answer().as_str().as_bytes());
    }
    for statistic in (kit.rule_statistics)() {
        hasher.write(&(statistic as u64).to_le_bytes());
    }
    format!("{:016x}", hasher.finish())
}
