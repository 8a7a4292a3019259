//! Seeds and fingerprints that are the same on every machine, which `std`'s hashers do not promise.

const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// An FNV-1a hash under construction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    fn bytes(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
    }

    pub fn number(self, number: u64) -> Self {
        self.bytes(&number.to_le_bytes())
    }

    /// For files, which are too long to take a byte at a time.
    pub fn block(self, bytes: &[u8]) -> Self {
        let (words, rest) = bytes.as_chunks();
        let mix =
            |hash: u64, &word| (hash ^ u64::from_le_bytes(word)).wrapping_mul(GOLDEN_RATIO).rotate_left(29);
        Self(words.iter().fold(self.0, mix)).bytes(rest)
    }

    /// Ends with a byte that no text holds, so that `ab`, `c` differs from `a`, `bc`.
    pub fn text(self, text: &str) -> Self {
        self.bytes(text.as_bytes()).bytes(&[0xff])
    }

    pub fn texts<'a>(self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        texts.into_iter().fold(self, Self::text)
    }

    /// Mixed well enough to seed a generator, or to be summed with others.
    pub fn finish(self) -> u64 {
        let hash = (self.0 ^ (self.0 >> 32)).wrapping_mul(GOLDEN_RATIO);
        hash ^ (hash >> 29)
    }
}
