//! Positions as NumPy arrays.

use gamebench_core::rules::Layout;
use gamebench_core::{AnyBoard, Board, Variant};
use numpy::{PyArray1, PyArray3, PyArray4, PyArrayMethods};
use pyo3::prelude::*;

use crate::error::of_engine;

/// Lays a game's planes out as the side to move sees them: for each kind of piece its own and then the
/// opponent's, the shared planes, a pair for each flag, and last one that is set if `Second` is to move.
pub struct Encoder {
    variant: Variant,
    layout: Layout,
    /// The plane and the cell within it that each bit of an encoded position stands for.
    bits: Vec<Option<(usize, usize)>>,
}

impl Encoder {
    pub fn of(variant: &Variant) -> Option<Self> {
        let layout = variant.layout()?;
        let mut bits = vec![None; 64 * layout.words()];
        for (place, feature) in layout.features() {
            bits[place] = Some((feature.plane, layout.width() * feature.y + feature.x));
        }
        Some(Self { variant: variant.clone(), layout, bits })
    }

    pub fn shape(&self) -> [usize; 3] {
        [self.layout.planes() + 2 * self.layout.flags() + 1, self.layout.height(), self.layout.width()]
    }

    /// Appends the planes of `board` to `cells`.
    pub fn append(&self, board: &AnyBoard, cells: &mut Vec<f32>) -> PyResult<()> {
        let ([planes, height, width], mover, mut words) = (self.shape(), board.next_player(), Vec::new());
        self.variant.encode(&self.layout, board, &mut words).map_err(of_engine)?;
        let (start, area) = (cells.len(), height * width);
        cells.resize(start + planes * area, 0.0);
        let cells = &mut cells[start..];
        for (index, mut word) in words.iter().copied().enumerate() {
            while word != 0 {
                if let Some((plane, cell)) = self.bits[64 * index + word.trailing_zeros() as usize] {
                    let swap = if plane < 2 * self.layout.kinds() { mover.index() } else { 0 };
                    cells[(plane ^ swap) * area + cell] = 1.0;
                }
                word &= word - 1;
            }
        }
        let pair = |flag| [mover, mover.opponent()].map(|player| Layout::has_flag(&words, player, flag));
        let constants = (0..self.layout.flags()).flat_map(pair).chain([mover.index() == 1]);
        for (plane, is_set) in cells.chunks_mut(area).skip(self.layout.planes()).zip(constants) {
            plane.fill(f32::from(is_set));
        }
        Ok(())
    }

    pub fn single<'py>(&self, py: Python<'py>, board: &AnyBoard) -> PyResult<Bound<'py, PyArray3<f32>>> {
        let mut cells = Vec::new();
        self.append(board, &mut cells)?;
        PyArray1::from_vec(py, cells).reshape(self.shape())
    }

    /// The array of the boards that were appended to `cells`.
    pub fn batch<'py>(&self, py: Python<'py>, cells: Vec<f32>) -> PyResult<Bound<'py, PyArray4<f32>>> {
        let [planes, height, width] = self.shape();
        let boards = cells.len() / (planes * height * width);
        PyArray1::from_vec(py, cells).reshape([boards, planes, height, width])
    }
}
