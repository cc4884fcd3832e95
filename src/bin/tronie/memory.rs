//! Two hints to glibc and Linux about the program's memory.

#![expect(unsafe_code, reason = "both hints are C calls")]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

/// The system's allocator, asking for huge pages under large blocks. Faulting textures and sample buffers in 4 KiB at
/// a time is otherwise a tenth of a sheet's time.
struct HugePages;

#[global_allocator]
static ALLOCATOR: HugePages = HugePages;

fn advise(block: *mut u8, size: usize) -> *mut u8 {
    if size >= HUGE_PAGE && !block.is_null() {
        let before = block.addr() % 4096;
        // SAFETY: this advice changes no contents and no rights, and a range that the kernel dislikes only fails.
        unsafe { libc::madvise(block.wrapping_sub(before).cast(), size + before, libc::MADV_HUGEPAGE) };
    }
    block
}

// SAFETY: every call goes to the system's allocator with its caller's arguments, and its answer is returned as it is.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        advise(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        advise(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

/// Each thread's own heap would keep what it frees, and so end up holding some character's textures.
pub fn share_heaps() {
    // SAFETY: mallopt takes two integers.
    unsafe { libc::mallopt(libc::M_ARENA_MAX, 2) };
}
