//! The weights of a network, and their names in a file.

use super::geometry::Geometry;
use super::rows::{ROW, Rows};
use crate::{NetworkError, NetworkFile};

/// The rows of the global layer's outputs. It has twice as many sums, which it multiplies in pairs.
pub const GLOBAL: usize = 4;
pub const SUMS: usize = 2 * GLOBAL;
/// The rows of those outputs that rate moves.
pub const RATING: usize = 1;
/// The rows that the hidden layer reads: the global layer's, and the sum of the local layer's.
pub const INPUTS: usize = GLOBAL + 1;

/// No weight is larger, so no sum of the integer network overflows.
const MAX_WEIGHT: f32 = 2.0;
/// The same for a bias, and for a hidden unit.
pub const MAX_SUM: f32 = 16.0;
/// A negative hidden unit is divided by 2 to this power. If it were cut off, it could never recover.
pub const LEAK_SHIFT: u32 = 3;

/// The largest size of a number in the tensor of this name.
pub fn limit(name: &str) -> f32 {
    if name.ends_with("bias") { MAX_SUM } else { MAX_WEIGHT }
}

/// One set of weights.
#[derive(Clone, Debug)]
pub struct Weights<T: Copy + Default> {
    pub global: Rows<T>,
    pub global_bias: Rows<T>,
    pub local: Rows<T>,
    pub local_bias: Rows<T>,
    pub hidden: Rows<T>,
    pub hidden_bias: Rows<T>,
    pub value: Rows<T>,
    /// For each feature, what rates a move that clears it, and one that sets it.
    pub global_rating: Rows<T>,
    /// The same for each plane.
    pub local_rating: Rows<T>,
}

pub const TENSORS: usize = 9;

/// The name and shape of each tensor in one set of weights.
pub fn shapes(geometry: &Geometry, set: usize) -> [(String, Vec<usize>); TENSORS] {
    let (features, planes) = (geometry.features, geometry.layout.planes());
    let shapes = [
        ("global.weight", vec![features, SUMS * ROW]),
        ("global.bias", vec![SUMS * ROW]),
        ("local.weight", vec![planes, geometry.offsets, ROW]),
        ("local.bias", vec![geometry.cells, ROW]),
        ("hidden.weight", vec![INPUTS * ROW, ROW]),
        ("hidden.bias", vec![ROW]),
        ("value.weight", vec![ROW]),
        ("rating.global", vec![features, 2, RATING * ROW]),
        ("rating.local", vec![planes, 2, ROW]),
    ];
    shapes.map(|(name, shape)| (format!("{set}.{name}"), shape))
}

impl<T: Copy + Default> Weights<T> {
    pub fn new(tensors: [Rows<T>; TENSORS]) -> Self {
        let [global, global_bias, local, local_bias, hidden, hidden_bias, value, global_rating, local_rating] =
            tensors;
        Self {
            global,
            global_bias,
            local,
            local_bias,
            hidden,
            hidden_bias,
            value,
            global_rating,
            local_rating,
        }
    }

    /// Every set of weights in `file`, each number as `convert` makes it.
    pub fn read(
        file: &NetworkFile,
        geometry: &Geometry,
        convert: impl Fn(f32) -> T,
    ) -> Result<Vec<Self>, NetworkError> {
        file.check_model(&geometry.model())?;
        let read = |set| {
            let mut tensors = [(); TENSORS].map(|()| Rows::zeros(0));
            for (rows, (name, shape)) in tensors.iter_mut().zip(shapes(geometry, set)) {
                let numbers = file.tensor(&name, &shape)?;
                if numbers.iter().any(|number| number.abs() > limit(&name)) {
                    return Err(NetworkError::Damaged(format!(
                        "{name} has a weight beyond ±{}",
                        limit(&name)
                    )));
                }
                *rows = Rows::of(numbers.iter().copied().map(&convert));
            }
            Ok(Self::new(tensors))
        };
        (0..geometry.sets).map(read).collect()
    }

    #[cfg(feature = "train")]
    pub fn tensors(&mut self) -> [&mut [T]; TENSORS] {
        let Self {
            global,
            global_bias,
            local,
            local_bias,
            hidden,
            hidden_bias,
            value,
            global_rating,
            local_rating,
        } = self;
        [global, global_bias, local, local_bias, hidden, hidden_bias, value, global_rating, local_rating]
            .map(|rows| rows.as_flattened_mut())
    }
}
