//! Tokens and codes. Only their hashes are stored.

use sha2::{Digest, Sha256};

pub struct Secret(String);

impl Secret {
    /// 128 random bits.
    pub fn new() -> Self {
        Self(hex::encode(rand::random::<[u8; 16]>()))
    }

    pub fn presented(text: &str) -> Self {
        Self(text.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }

    pub fn hash(&self) -> [u8; 32] {
        Sha256::digest(&self.0).into()
    }
}
