//! The contexts in which a byte is predicted. A greedy search on this project's module chose them.

use crate::roles::{ROLES, Role};
use crate::sequels::Sequels;
use core::array::from_fn;

pub const CONTEXTS: usize = SHORT + LONG;
const SHORT: usize = 4;
const LONG: usize = 2;

pub struct History {
    /// The latest eight bytes, and the latest eight in each role.
    latest: u64,
    latest_in_role: [u64; ROLES],
    /// A number that changes with each function.
    function: u64,
    sequels: Sequels,
}

impl History {
    pub fn new() -> Self {
        Self { latest: 0, latest_in_role: [0; ROLES], function: 0, sequels: Sequels::new() }
    }

    /// Gives `code` the hashes of the next byte's contexts, and records the byte that it returns.
    pub fn next(&mut self, role: Role, code: impl FnOnce([u32; CONTEXTS]) -> u8) -> u8 {
        let (short, long) = self.contexts(role);
        let long: [_; LONG] = from_fn(|i| hash(long[i], role, i));
        let sequels = long.map(|hash| self.sequels.after(hash));
        let context = |i| if i < SHORT { short[i] } else { u64::from(sequels[i - SHORT]) };
        let byte = code(from_fn(|i| hash(context(i), role, i)));

        for i in 0..LONG {
            self.sequels.record(long[i], sequels[i], byte);
        }
        for bytes in [&mut self.latest, &mut self.latest_in_role[role as usize]] {
            *bytes = *bytes << 8 | u64::from(byte);
        }
        self.function += u64::from(matches!(role, Role::Header));
        byte
    }

    /// Short contexts, and then long ones. Those recur too seldom to learn from, so their sequels stand for them.
    #[inline(always)]
    fn contexts(&self, role: Role) -> ([u64; SHORT], [u64; LONG]) {
        let last = |bytes: u64, count: u32| bytes & u64::MAX >> (64 - 8 * count);
        let any = |count| last(self.latest, count);
        let own = |count| last(self.latest_in_role[role as usize], count);
        let ops = |count| last(self.latest_in_role[Role::Operation as usize], count);
        let here = |context| both(self.function, context);
        match role {
            Role::Operation => ([own(1), own(2), own(4), any(2)], [own(8), any(5)]),
            Role::Local => (
                [here(0), any(1), both(ops(2), own(1)), both(ops(3), own(2))],
                [here(ops(2)), both(ops(8), own(1))],
            ),
            Role::Detail | Role::Branch | Role::Offset | Role::Integer => {
                ([any(1), both(ops(1), own(1)), own(2), ops(4)], [here(any(2)), both(ops(6), own(2))])
            }
            _ => ([any(1), any(2), any(4) >> 16, own(3)], [own(3), own(6)]),
        }
    }
}

fn both(first: u64, second: u64) -> u64 {
    first.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ second
}

fn hash(context: u64, role: Role, index: usize) -> u32 {
    (both(both(context, (index * ROLES + role as usize) as u64), 0) >> 32) as u32
}
