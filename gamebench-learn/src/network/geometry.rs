//! How a game's planes become the inputs of a network.

use std::sync::Arc;

use gamebench_core::Player;
use gamebench_core::rules::{Layout, Symmetry};

use crate::NetworkError;

/// The local layer sees a square of cells to this distance, and along the eight lines somewhat further.
const SQUARE_REACH: isize = 2;
const LINE_REACH: isize = 4;

/// One cell that a feature is seen from, and the row of the kernel that it is seen through.
#[derive(Clone, Copy, Debug)]
pub struct Tap {
    pub cell: u16,
    pub kernel: u16,
}

/// Where a feature of the grid lies.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub plane: u16,
    pub cell: u16,
}

/// The features are the cells of each plane row by row, then the flags, and last the side to move. They are
/// those of the side to move: where the players can change places, Second sees the image of the position.
#[derive(Debug)]
pub struct Geometry {
    pub layout: Arc<Layout>,
    pub features: usize,
    /// The cells of the local layer, which a mere strip of cells does without.
    pub cells: usize,
    /// The rows that each plane has in the kernel.
    pub offsets: usize,
    /// The sets of weights: one, or one for each side to move.
    pub sets: usize,
    /// For each side to move, the feature at each place of an encoded position.
    pub views: [Vec<u16>; 2],
    /// For each feature that the local layer sees.
    pub sites: Vec<Site>,
    taps: Vec<Tap>,
    tap_starts: Vec<u32>,
}

fn offsets() -> impl Iterator<Item = (isize, isize)> {
    let span = || -LINE_REACH..=LINE_REACH;
    let all = span().flat_map(move |dy| span().map(move |dx| (dx, dy)));
    all.filter(|&(dx, dy)| dx.abs().max(dy.abs()) <= SQUARE_REACH || dx * dy == 0 || dx.abs() == dy.abs())
}

impl Geometry {
    pub fn new(layout: Layout) -> Result<Self, NetworkError> {
        let layout = layout.check().map_err(|error| NetworkError::Planes(error.to_string()))?;
        let (on_grid, last_word) = (Vec::from_iter(layout.features()), 64 * (layout.words() - 1));
        let flags = (0..2 * layout.flags()).map(|flag| last_word + 2 + flag);
        let places = Vec::from_iter(on_grid.iter().map(|&(place, _)| place).chain(flags).chain([last_word]));
        let mut first = vec![0; 64 * layout.words()];
        places.iter().zip(0..).for_each(|(&place, feature)| first[place] = feature);
        let swap = layout.symmetries().iter().copied().find(|symmetry| symmetry.swaps_players());
        let second = layout.images(swap.unwrap_or(Symmetry::IDENTITY)).iter().map(|&it| first[it]).collect();

        let (short, long) = (layout.width().min(layout.height()), layout.width().max(layout.height()));
        let is_board = short >= 3 && long <= 3 * short;
        let cells = if is_board { on_grid.len() / layout.planes() } else { 0 };
        let offsets = if is_board { Vec::from_iter(offsets()) } else { Vec::new() };
        let (mut sites, mut taps, mut tap_starts) = (Vec::new(), Vec::new(), vec![0]);
        for (index, &(_, feature)) in on_grid.iter().enumerate().filter(|_| is_board) {
            sites.push(Site { plane: feature.plane as u16, cell: (index % cells) as u16 });
            for (offset, &(dx, dy)) in offsets.iter().enumerate() {
                let seer = layout.bit(feature.x.wrapping_add_signed(-dx), feature.y.wrapping_add_signed(-dy));
                let kernel = (feature.plane * offsets.len() + offset) as u16;
                taps.extend(seer.map(|bit| Tap { cell: first[bit], kernel }));
            }
            tap_starts.push(taps.len() as u32);
        }
        tap_starts.resize(places.len() + 1, taps.len() as u32);
        let (features, offsets, sets) = (places.len(), offsets.len(), if swap.is_some() { 1 } else { 2 });
        Ok(Self {
            layout: layout.into(),
            features,
            cells,
            offsets,
            sets,
            views: [first, second],
            sites,
            taps,
            tap_starts,
        })
    }

    /// What a file must say of its network, for the features to mean the same.
    pub fn model(&self) -> String {
        let layout = &self.layout;
        let swap = layout.symmetries().iter().find(|symmetry| symmetry.swaps_players());
        let (planes, width, height, flags) =
            (layout.planes(), layout.width(), layout.height(), layout.flags());
        format!(
            "{planes} planes of {width}x{height} and {flags} flags, turned by {}",
            swap.unwrap_or(&Symmetry::IDENTITY)
        )
    }

    #[inline(always)]
    pub fn taps(&self, feature: usize) -> &[Tap] {
        &self.taps[self.tap_starts[feature] as usize..self.tap_starts[feature + 1] as usize]
    }

    /// The sum over the cells is divided by 2 to this power, which keeps it within 16 bits.
    pub fn pool_shift(&self) -> u32 {
        self.cells.next_power_of_two().ilog2().saturating_sub(5).max(3)
    }

    /// Visits each feature of `viewer` in which two encoded positions differ, with whether `after` has it.
    #[inline(always)]
    pub fn differences(
        &self,
        viewer: Player,
        before: &[u64],
        after: &[u64],
        mut visit: impl FnMut(usize, bool),
    ) {
        let view = self.views[viewer.index()].as_chunks::<64>().0;
        for ((&before, &after), view) in before.iter().zip(after).zip(view) {
            let mut changed = before ^ after;
            while changed != 0 {
                let bit = changed.trailing_zeros() as usize;
                visit(view[bit].into(), after >> bit & 1 == 1);
                changed &= changed - 1;
            }
        }
    }
}

/// Copies `position` with the turn passed. A move then differs from it in the turn only if it keeps that.
#[inline(always)]
pub fn pass_turn(position: &[u64], passed: &mut [u64]) {
    passed.copy_from_slice(position);
    passed[position.len() - 1] ^= 1;
}
