//! How a game's planes become the inputs of a network.

use std::sync::Arc;

use gamebench_core::Player;
use gamebench_core::rules::{Layout, Symmetry};

use crate::NetworkError;

/// The local layer sees a square of cells to this distance, and along the eight lines somewhat further.
const SQUARE_REACH: isize = 2;
const LINE_REACH: isize = 4;
const HINT_REACH: isize = 1;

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

/// The bits of one layout as a network reads them. Their *features* are the cells of each plane row by row,
/// then the flags, and last the side to move. They are those of the side to move: where the players can change
/// places, Second sees the image of the position.
#[derive(Debug)]
pub struct Input {
    pub layout: Arc<Layout>,
    pub features: usize,
    /// The rows that each plane has in the kernel.
    pub offsets: usize,
    /// For each side to move, the feature at each place of an encoded position.
    views: [Vec<u16>; 2],
    /// For each feature that the local layer sees.
    pub sites: Vec<Site>,
    taps: Vec<Tap>,
    tap_starts: Vec<u32>,
}

/// All that a network reads of a game.
#[derive(Debug)]
pub struct Geometry {
    pub planes: Input,
    /// Many hints change with every move, so only the local layer reads them, and from near by.
    pub hints: Input,
    /// The cells of the local layer, which a mere strip of cells without hints does without.
    pub cells: usize,
    /// The sets of weights: one, or one for each side to move.
    pub sets: usize,
}

/// The square of cells to one distance, and the eight lines to another.
fn offsets(square: isize, lines: isize) -> Vec<(isize, isize)> {
    let all = (-lines..=lines).flat_map(|dy| (-lines..=lines).map(move |dx| (dx, dy)));
    all.filter(|&(dx, dy)| dx.abs().max(dy.abs()) <= square || dx * dy == 0 || dx.abs() == dy.abs()).collect()
}

fn swap(layout: &Layout) -> Option<Symmetry> {
    layout.symmetries().iter().copied().find(|symmetry| symmetry.swaps_players())
}

impl Input {
    fn new(layout: Layout, offsets: &[(isize, isize)]) -> Self {
        let (on_grid, last_word) = (Vec::from_iter(layout.features()), 64 * (layout.words() - 1));
        let flags = (0..2 * layout.flags()).map(|flag| last_word + 2 + flag);
        let places = Vec::from_iter(on_grid.iter().map(|&(place, _)| place).chain(flags).chain([last_word]));
        let mut first = vec![0; 64 * layout.words()];
        places.iter().zip(0..).for_each(|(&place, feature)| first[place] = feature);
        let images = layout.images(swap(&layout).unwrap_or(Symmetry::IDENTITY));
        let second = images.iter().map(|&image| first[image]).collect();

        let (mut sites, mut taps, mut tap_starts) = (Vec::new(), Vec::new(), vec![0]);
        for (index, &(_, feature)) in on_grid.iter().enumerate().filter(|_| !offsets.is_empty()) {
            let cell = index % (on_grid.len() / layout.planes());
            sites.push(Site { plane: feature.plane as u16, cell: cell as u16 });
            for (offset, &(dx, dy)) in offsets.iter().enumerate() {
                let seer = layout.bit(feature.x.wrapping_add_signed(-dx), feature.y.wrapping_add_signed(-dy));
                let kernel = (feature.plane * offsets.len() + offset) as u16;
                taps.extend(seer.map(|bit| Tap { cell: first[bit], kernel }));
            }
            tap_starts.push(taps.len() as u32);
        }
        tap_starts.resize(places.len() + 1, taps.len() as u32);
        let (features, offsets, views) = (places.len(), offsets.len(), [first, second]);
        Self { layout: layout.into(), features, offsets, views, sites, taps, tap_starts }
    }

    #[inline(always)]
    pub fn taps(&self, feature: usize) -> &[Tap] {
        &self.taps[self.tap_starts[feature] as usize..self.tap_starts[feature + 1] as usize]
    }

    /// Where a symmetry that keeps the players takes each feature.
    #[cfg(feature = "train")]
    pub fn images(&self, symmetry: Symmetry) -> Vec<u16> {
        let (places, view) = (self.layout.images(symmetry), &self.views[0]);
        let mut images = Vec::from_iter(0..self.features as u16);
        self.layout.features().for_each(|(place, _)| images[usize::from(view[place])] = view[places[place]]);
        images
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

impl Geometry {
    pub fn new(layout: Layout) -> Result<Self, NetworkError> {
        let layout = layout.check().map_err(|error| NetworkError::Planes(error.to_string()))?;
        let (short, long) = (layout.width().min(layout.height()), layout.width().max(layout.height()));
        let (hints, sets) = (layout.of_hints(), if swap(&layout).is_some() { 1 } else { 2 });
        let sight = match short >= 3 && long <= 3 * short {
            true => offsets(SQUARE_REACH, LINE_REACH),
            false if hints.kinds() > 0 => offsets(0, 0),
            false => Vec::new(),
        };
        let planes = Input::new(layout, &sight);
        let cells = planes.sites.len() / planes.layout.planes();
        Ok(Self { planes, hints: Input::new(hints, &offsets(HINT_REACH, HINT_REACH)), cells, sets })
    }

    /// What a file must say of its network, for the features to mean the same.
    pub fn model(&self) -> String {
        let layout = &self.planes.layout;
        format!(
            "{} planes and {} of hints on {}x{}, and {} flags, turned by {}",
            layout.planes(),
            self.hints.layout.planes(),
            layout.width(),
            layout.height(),
            layout.flags(),
            swap(layout).unwrap_or(Symmetry::IDENTITY)
        )
    }

    /// The sum over the cells is divided by 2 to this power, which keeps it within 16 bits.
    pub fn pool_shift(&self) -> u32 {
        self.cells.next_power_of_two().ilog2().saturating_sub(5).max(3)
    }
}

/// Copies `position` with the turn passed. A move then differs from it in the turn only if it keeps that.
#[inline(always)]
pub fn pass_turn(position: &[u64], passed: &mut [u64]) {
    passed.copy_from_slice(position);
    passed[position.len() - 1] ^= 1;
}
