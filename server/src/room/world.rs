//! Real dice, real time, and ids that lead back to their event.

use rand::RngExt;
use rules_core::World;
use rules_core::ids::{LineId, MemberId};
use sha2::{Digest, Sha256};
use uuid::{Builder, Uuid};

/// A line's id is its event's receipt with these last bits random. So a page of the log can start from any line with no
/// index of its own, and no cursor counts what lies between two lines.
const LINE_BITS: u128 = u32::MAX as u128;

/// The key under which a member's command is stored. No one else can name it, or learn the command's id from it.
pub fn receipt(member: MemberId, command: Uuid) -> Uuid {
    let hash = Sha256::new().chain_update(member.0).chain_update(command).finalize();
    receipt_of_line(LineId(Builder::from_random_bytes(std::array::from_fn(|index| hash[index])).into_uuid()))
}

pub fn receipt_of_line(line: LineId) -> Uuid {
    Uuid::from_u128(line.0.as_u128() & !LINE_BITS)
}

/// Draws from the thread's ChaCha generator, which the operating system seeds.
pub struct RealWorld {
    pub receipt: Uuid,
    pub now: i64,
    pub moment: i64,
}

impl RealWorld {
    /// For what no member's command brings about.
    pub fn apart() -> Self {
        Self { receipt: receipt(MemberId(Uuid::nil()), Uuid::new_v4()), now: crate::now(), moment: 0 }
    }
}

impl World for RealWorld {
    fn die(&mut self, sides: i32) -> i32 {
        rand::rng().random_range(1..=sides)
    }

    fn id(&mut self) -> Uuid {
        Builder::from_random_bytes(rand::random()).into_uuid()
    }

    fn line_id(&mut self) -> Uuid {
        Uuid::from_u128(self.receipt.as_u128() | u128::from(rand::random::<u32>()))
    }

    fn moment(&self) -> i64 {
        self.moment
    }

    fn now(&self) -> i64 {
        self.now
    }
}
