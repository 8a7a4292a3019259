//! The stones that hang on an edge, by touching and by bridges.

use super::{CELLS, Hex, ROW};

type Words = [u64; CELLS / 64];

/// A row is a word here. Each side has room for the edge, and for a bridge that would reach beyond it.
const MARGIN: usize = 2;
const ROWS: usize = ROW as usize + MARGIN;
/// Black's top and bottom, and White's left and right. They are worked on side by side, as one vector.
const EDGES: usize = 4;

impl Hex {
    /// For Black and then for White, the stones that hang on the edge nearer to them, and on the farther one.
    /// Unlike top and bottom, those stay the same when the board is turned. Bridges that share a cell count
    /// too, so this proves nothing.
    pub(super) fn anchored(&self) -> [Words; EDGES] {
        let size = usize::from(self.size);
        let (mut stones, mut reached, mut empty) = ([[0; EDGES]; ROWS], [[0; EDGES]; ROWS], [0; ROWS]);
        let full = ((1 << size) - 1) << MARGIN;
        for y in 0..size {
            let [black, white] = [0, 1].map(|side| row(&self.bits[side], y) << MARGIN & full);
            (stones[MARGIN + y], empty[MARGIN + y]) = ([black, black, white, white], full ^ black ^ white);
            reached[MARGIN + y] = [0, 0, 1 << (MARGIN - 1), 1 << (MARGIN + size)];
        }
        (reached[MARGIN - 1][0], reached[MARGIN + size][1]) = (full, full);
        // Sweeps go down and up in turn, so each follows a chain for many rows.
        for sweep in 0.. {
            let mut growth = [0; EDGES];
            for step in 0..size {
                let y = MARGIN + if sweep % 2 == 0 { step } else { size - 1 - step };
                let [above, beside, below] = [empty[y - 1], empty[y], empty[y + 1]];
                let free = [above, above >> 1, beside >> 1, below, below << 1, beside << 1];
                let mut next = [0; EDGES];
                for edge in 0..EDGES {
                    let at = |rise: usize| reached[y + MARGIN - rise][edge];
                    let (far_above, above, own, below, far_below) = (at(4), at(3), at(2), at(1), at(0));
                    let beyond =
                        [far_above >> 1, above >> 2, below >> 1, far_below << 1, below << 2, above << 1];
                    let mut near = above | above >> 1 | own << 1 | own >> 1 | below | below << 1;
                    for way in 0..6 {
                        near |= beyond[way] & free[way] & free[(way + 1) % 6];
                    }
                    next[edge] = own | stones[y][edge] & near;
                    growth[edge] |= next[edge] ^ own;
                }
                reached[y] = next;
            }
            if growth == [0; EDGES] {
                break;
            }
        }
        let mut all = [[0; CELLS / 64]; EDGES];
        for y in 0..size {
            let (word, shift) = (ROW as usize * y / 64, ROW as usize * y % 64);
            let [top, bottom, left, right] = reached[MARGIN + y];
            let half = |is_in: bool| if is_in { full } else { 0 };
            let [upper, lower] = [half(2 * y < size), half(2 * y + 1 >= size)];
            let [west, east] = [full >> (size / 2), full << (size / 2)];
            let rows = [
                top & upper | bottom & lower,
                top & lower | bottom & upper,
                left & west | right & east,
                left & east | right & west,
            ];
            for (words, row) in all.iter_mut().zip(rows) {
                let row = u128::from((row & full) >> MARGIN) << shift;
                words[word] |= row as u64;
                words[word + 1] |= (row >> 64) as u64;
            }
        }
        all
    }
}

/// Row `y` of a set of cells, in the lowest bits.
#[inline(always)]
pub(super) fn row(cells: &Words, y: usize) -> u32 {
    let (word, shift) = (ROW as usize * y / 64, ROW as usize * y % 64);
    ((u128::from(cells[word + 1]) << 64 | u128::from(cells[word])) >> shift) as u32
}

#[cfg(test)]
mod tests {
    use gamebench_core::Notation;

    use super::*;

    #[test]
    fn a_bridge_holds_until_one_of_its_cells_is_taken() {
        let counts = |text| {
            let hex = Hex::empty(7, false).parse_position(text).unwrap();
            hex.anchored().map(|words| words.iter().map(|word| word.count_ones()).sum::<u32>())
        };
        assert_eq!(counts("7/3b3/7/2b4/7/7/w5w b"), [2, 1, 2, 0]);
        assert_eq!(counts("7/3b3/3w3/2b4/7/7/w6 b"), [1, 0, 1, 0]);
    }
}
