//! The counts of `perft.txt`.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Player, perft};
use gamebench_go::{Go, Rules, Settings};

/// Checks every count up to `limit`, and returns how many there were.
fn check_counts(limit: u64) -> usize {
    let mut checked = 0;
    for line in include_str!("perft.txt").lines() {
        let (title, counts) = line.split_once(": ").unwrap();
        let rules = if title.ends_with("simple-ko") { Rules::Japanese } else { Rules::Chinese };
        let board = Go::new(Settings { rules, ..Settings::square(title[..1].parse().unwrap()) }).unwrap();
        for (depth, count) in (1..).zip(counts.split(' ').map(|count| count.parse::<u64>().unwrap())) {
            if !title.ends_with("legal-positions") && count <= limit {
                assert_eq!(perft(&board, depth).unwrap(), count, "{title} at depth {depth}");
                checked += 1;
            } else if count <= limit / 8 {
                assert_eq!(legal_positions(&board), count, "{title}");
                checked += 1;
            }
        }
    }
    checked
}

fn legal_positions(empty: &Go) -> u64 {
    let size = empty.settings().width;
    let mut board = empty.clone();
    let is_legal = |&number: &u32| {
        let stone = |index: u8| {
            let stone = Player::BOTH.get((number / 3u32.pow(index.into()) % 3) as usize).copied();
            (Point { x: index % size, y: index / size }, stone)
        };
        board.set_up(&(0..size * size).map(stone).collect::<Vec<_>>(), Player::First).is_ok()
    };
    (0..3u32.pow((size * size).into())).filter(is_legal).count() as u64
}

#[test]
fn small_counts_hold() {
    assert_eq!(check_counts(4_000_000), 42);
}

#[test]
#[ignore = "takes minutes"]
fn all_counts_hold() {
    assert_eq!(check_counts(u64::MAX), 53);
}
