//! Which stream each byte of a WebAssembly module belongs to.
//!
//! Bytes of one kind compress better together than interleaved. The choice of a byte's stream depends only on
//! the bytes before it, so the one walk both deals a module out and gathers it again.

#[derive(Clone, Copy)]
pub enum Stream {
    /// Opcodes, and the operands that say what an instruction does: callees, types and alignments.
    Operations,
    Branches,
    Locals,
    Offsets,
    Integers,
    WideConstants,
    Headers,
    /// Every section but the code.
    Other,
}
use Stream::*;

pub const STREAMS: usize = Other as usize + 1;

/// Calls `carry` for each byte of a valid module in turn. It is to move one byte, and return it.
pub fn walk(length: usize, carry: impl FnMut(Stream) -> u8) {
    const PREAMBLE: usize = 8;
    const CODE_SECTION: u8 = 10;

    let mut walker = Walker { carry, position: 0 };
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
    carry: F,
    position: usize,
}

impl<F: FnMut(Stream) -> u8> Walker<F> {
    fn function(&mut self) {
        let end = self.number(Headers) + self.position;
        let local_groups = self.number(Headers);
        self.numbers(Headers, 2 * local_groups);
        while self.position < end {
            self.instruction();
        }
    }

    /// The opcodes are those of https://webassembly.github.io/spec/core/binary/instructions.html. The operands
    /// of the rest are absent, or small enough to pass for opcodes.
    fn instruction(&mut self) {
        match self.byte(Operations) {
            0x02..=0x04 | 0x10 | 0x23..=0x26 | 0xd0 => self.numbers(Operations, 1), // blocks, call, globals, tables
            0x0c | 0x0d => self.numbers(Branches, 1),
            0x0e => {
                let cases = self.number(Branches);
                self.numbers(Branches, cases + 1);
            }
            0x11 => self.numbers(Operations, 2), // call_indirect
            0x20..=0x22 => self.numbers(Locals, 1),
            0x28..=0x3e => self.memory_access(),
            0x41 => self.numbers(Integers, 1),
            0x42 => self.numbers(WideConstants, 1),
            0x43 => self.bytes(WideConstants, 4),
            0x44 => self.bytes(WideConstants, 8),
            0xfc => self.numbers(Operations, 1), // saturating casts, bulk memory
            0xfd => self.vector_instruction(),
            _ => {}
        }
    }

    fn vector_instruction(&mut self) {
        match self.number(Operations) {
            0..=11 | 92 | 93 => self.memory_access(),
            12 | 13 => self.bytes(WideConstants, 16),
            21..=34 => self.bytes(Operations, 1), // a lane
            84..=91 => {
                self.memory_access();
                self.bytes(Operations, 1);
            }
            _ => {}
        }
    }

    fn memory_access(&mut self) {
        self.number(Operations);
        self.number(Offsets);
    }

    fn numbers(&mut self, stream: Stream, count: usize) {
        for _ in 0..count {
            self.number(stream);
        }
    }

    /// LEB128. The value is right for unsigned 32-bit numbers, which are the only ones that steer the walk.
    fn number(&mut self, stream: Stream) -> usize {
        let (mut value, mut shift) = (0, 0);
        loop {
            let byte = self.byte(stream);
            value |= usize::from(byte & 0x7f).wrapping_shl(shift);
            shift += 7;
            if byte < 0x80 {
                return value;
            }
        }
    }

    fn bytes(&mut self, stream: Stream, count: usize) {
        for _ in 0..count {
            self.byte(stream);
        }
    }

    fn byte(&mut self, stream: Stream) -> u8 {
        self.position += 1;
        (self.carry)(stream)
    }
}
