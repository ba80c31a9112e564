//! What each byte of a WebAssembly module is for. That depends only on the bytes before it, so the one walk
//! serves both packing and unpacking.

#[derive(Clone, Copy)]
pub enum Role {
    /// Opcodes, and the operands that say what an instruction does, such as a callee.
    Operation,
    /// Operands that hardly vary, such as an alignment.
    Detail,
    Branch,
    Local,
    Offset,
    Integer,
    WideConstant,
    Header,
    /// Every section but the code.
    Other,
}
use Role::*;

pub const ROLES: usize = Other as usize + 1;

/// Calls `next` for each byte of a valid module in turn. It is to return that byte.
pub fn walk(length: usize, next: impl FnMut(Role) -> u8) {
    const PREAMBLE: usize = 8;
    const CODE_SECTION: u8 = 10;

    let mut walker = Walker { next, position: 0 };
    walker.bytes(Other, PREAMBLE);
    while walker.position < length {
        let (section, size) = (walker.byte(Other), walker.number(Other));
        if section == CODE_SECTION {
            (0..walker.number(Other)).for_each(|_| walker.function());
        } else {
            walker.bytes(Other, size);
        }
    }
}

struct Walker<F> {
    next: F,
    position: usize,
}

impl<F: FnMut(Role) -> u8> Walker<F> {
    fn function(&mut self) {
        let end = self.number(Header) + self.position;
        let local_groups = self.number(Header);
        self.numbers(Header, 2 * local_groups);
        while self.position < end {
            self.instruction();
        }
    }

    /// The opcodes are those of https://webassembly.github.io/spec/core/binary/instructions.html. The operands
    /// of the rest are absent, or small enough to pass for opcodes.
    fn instruction(&mut self) {
        match self.byte(Operation) {
            0x02..=0x04 | 0x23..=0x26 | 0xd0 => self.numbers(Detail, 1), // blocks, globals, tables
            0x0c | 0x0d => self.numbers(Branch, 1),
            0x0e => {
                let cases = self.number(Branch);
                self.numbers(Branch, cases + 1);
            }
            0x10 => self.numbers(Operation, 1), // call
            0x11 => self.numbers(Operation, 2), // call_indirect
            0x20..=0x22 => self.numbers(Local, 1),
            0x28..=0x3e => self.memory_access(),
            0x41 => self.numbers(Integer, 1),
            0x42 => self.numbers(WideConstant, 1),
            0x43 => self.bytes(WideConstant, 4),
            0x44 => self.bytes(WideConstant, 8),
            0xfc => self.numbers(Operation, 1), // saturating casts, bulk memory
            0xfd => self.vector_instruction(),
            _ => {}
        }
    }

    fn vector_instruction(&mut self) {
        match self.number(Operation) {
            0..=11 | 92 | 93 => self.memory_access(),
            12 | 13 => self.bytes(WideConstant, 16),
            21..=34 => self.bytes(Operation, 1), // a lane
            84..=91 => {
                self.memory_access();
                self.bytes(Operation, 1);
            }
            _ => {}
        }
    }

    fn memory_access(&mut self) {
        self.number(Detail);
        self.number(Offset);
    }

    fn numbers(&mut self, role: Role, count: usize) {
        for _ in 0..count {
            self.number(role);
        }
    }

    /// LEB128. The value is right for unsigned 32-bit numbers, which are the only ones that steer the walk.
    fn number(&mut self, role: Role) -> usize {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte = self.byte(role);
            value |= usize::from(byte & 0x7f).wrapping_shl(shift);
            shift += 7;
            if byte < 0x80 {
                return value;
            }
        }
    }

    fn bytes(&mut self, role: Role, count: usize) {
        for _ in 0..count {
            self.byte(role);
        }
    }

    fn byte(&mut self, role: Role) -> u8 {
        self.position += 1;
        (self.next)(role)
    }
}
