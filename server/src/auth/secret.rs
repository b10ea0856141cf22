//! Tokens and codes. Only their hashes are stored.

use sha2::{Digest, Sha256};

/// It tells an API token from a sign-in, for the server and for tools that look for leaked secrets.
const API_PREFIX: &str = "astragal_";

pub struct Secret(String);

impl Secret {
    /// 128 random bits.
    pub fn new() -> Self {
        Self(hex::encode(rand::random::<[u8; 16]>()))
    }

    pub fn api_token() -> Self {
        Self(format!("{API_PREFIX}{}", Self::new().0))
    }

    pub fn is_api_token(&self) -> bool {
        self.0.starts_with(API_PREFIX)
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
