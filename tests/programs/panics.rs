// SPDX-License-Identifier: GPL-2.0-or-later
//! Panics through a recursion, ten times, and reads a slice after each.

#[inline(never)]
fn sinks(depth: u32) -> u32 {
    if depth == 0 {
        panic!("at the bottom");
    }
    let below = sinks(depth - 1);
    unsafe { std::ptr::read_volatile(&below) + 1 }
}

#[inline(never)]
fn afterwards(cells: &[u32]) -> u32 {
    cells.iter().fold(0, |sum, cell| sum ^ unsafe { std::ptr::read_volatile(cell) })
}

fn main() {
    std::panic::set_hook(Box::new(|_| ()));
    let count = std::env::args().count();
    let cells = vec![1; 99 + count];
    for _ in 0..10 {
        assert!(std::panic::catch_unwind(|| sinks(3 + count as u32)).is_err());
        assert_eq!(afterwards(&cells), 0);
    }
}
