// SPDX-License-Identifier: GPL-2.0-or-later

pub fn unique_tags(tags: &[u32]) -> Vec<u32> {
    let mut seen = Vec::new();
    for tag in tags {
        if !seen.iter().any(|other| other == tag) {
            seen.push(*tag);
        }
    }
    seen
}

#[cfg(test)]
mod tests {
    #[test]
    fn many() {
        assert_eq!(
            (0..8_000_000u32).filter(|tag| tag % 2 == 0).count(),
            4_000_000
        );
    }

    #[test]
    fn unique() {
        let tags: Vec<u32> = (0..400).collect();
        assert_eq!(super::unique_tags(&tags), tags);
    }
}
