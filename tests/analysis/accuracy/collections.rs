// SPDX-License-Identifier: GPL-2.0-or-later
// Growth bugs and healthy work in Rust, each run as `PROG NAME N`.
use std::collections::BTreeMap;

fn scrambled(i: usize) -> usize {
    i.wrapping_mul(2654435761) % 1000003
}

#[inline(never)]
fn remove_from_the_front(n: usize) -> usize {
    let mut queue: Vec<usize> = (0..n).collect();
    let mut sum = 0;
    while !queue.is_empty() {
        sum += queue.remove(0); // guilty: remove_from_the_front
    }
    sum
}

#[inline(never)]
fn contains_before_push(n: usize) -> usize {
    let mut seen = Vec::new();
    for key in (0..n).map(scrambled) {
        if !seen.contains(&key) { // guilty: contains_before_push
            seen.push(key);
        }
    }
    seen.len()
}

#[inline(never)]
fn nth_character(n: usize) -> usize {
    let text = "aé".repeat(n / 2);
    let mut sum = 0;
    for i in 0..n {
        sum += text.chars().nth(i).map_or(0, |c| c as usize); // guilty: nth_character
    }
    sum
}

#[inline(never)]
fn format_onto_itself(n: usize) -> usize {
    let mut text = String::new();
    for i in 0..n {
        text = format!("{}item number {};", text, i); // guilty: format_onto_itself
    }
    text.len()
}

#[inline(never)]
fn tree_and_sort(n: usize) -> usize {
    let mut tree = BTreeMap::new();
    for i in 0..n {
        tree.insert(scrambled(i).to_string(), i);
    }
    let mut values: Vec<usize> = tree.into_values().collect();
    values.sort();
    values[n / 2]
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let workload = match words[1].as_str() {
        "remove_from_the_front" => remove_from_the_front,
        "contains_before_push" => contains_before_push,
        "nth_character" => nth_character,
        "format_onto_itself" => format_onto_itself,
        _ => tree_and_sort,
    };
    println!("{}", workload(words[2].parse().unwrap()));
}
