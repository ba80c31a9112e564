//! What takes the place of the standard library, which would double the size of this module.

use alloc::{vec, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn length() -> usize;
    fn read(to: *mut u8);
    fn write(from: *const u8, length: usize);
}

pub fn input() -> Vec<u8> {
    let mut bytes = vec![0; length()];
    // SAFETY: the host fills `length()` bytes.
    unsafe { read(bytes.as_mut_ptr()) };
    bytes
}

pub fn output(bytes: &[u8]) {
    // SAFETY: the host only copies these bytes.
    unsafe { write(bytes.as_ptr(), bytes.len()) };
}

/// An instance does one job with a few large buffers, so it need never reuse memory.
struct FreshPages;

#[global_allocator]
static ALLOCATOR: FreshPages = FreshPages;

// SAFETY: new pages are aligned to 64 KiB, and belong to nothing else.
unsafe impl GlobalAlloc for FreshPages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        const PAGE: usize = 1 << 16;
        match wasm32::memory_grow(0, layout.size().div_ceil(PAGE)) {
            usize::MAX => core::ptr::null_mut(),
            first => (first * PAGE) as *mut u8,
        }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`. New pages are zero already.
        unsafe { self.alloc(layout) }
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    wasm32::unreachable()
}
