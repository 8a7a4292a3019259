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

/// Declares the tensors of one set of weights, each with its name in a file and its shape.
macro_rules! tensors {
    (|$geometry:ident| $($(#[$doc:meta])* $field:ident: $name:literal $shape:tt,)*) => {
        #[derive(Clone, Debug)]
        pub struct Weights<T: Copy + Default> {
            $($(#[$doc])* pub $field: Rows<T>,)*
        }

        pub const TENSORS: usize = [$($name),*].len();

        pub fn shapes($geometry: &Geometry, set: usize) -> [(String, Vec<usize>); TENSORS] {
            [$((format!("{set}.{}", $name), $shape.to_vec())),*]
        }

        impl<T: Copy + Default> Weights<T> {
            pub fn new([$($field),*]: [Rows<T>; TENSORS]) -> Self {
                Self { $($field),* }
            }

            #[cfg(feature = "train")]
            pub fn tensors(&mut self) -> [&mut [T]; TENSORS] {
                [$(self.$field.as_flattened_mut()),*]
            }
        }
    };
}

tensors! { |geometry|
    global: "global.weight" [geometry.planes.features, SUMS * ROW],
    global_bias: "global.bias" [SUMS * ROW],
    local: "local.weight" [geometry.planes.layout.planes(), geometry.planes.offsets, ROW],
    local_hints: "local.hints" [geometry.hints.layout.planes(), geometry.hints.offsets, ROW],
    local_bias: "local.bias" [geometry.cells, ROW],
    /// What each output of the local layer counts for in the sum over the cells.
    pool: "pool.weight" [geometry.cells, ROW],
    hidden: "hidden.weight" [INPUTS * ROW, ROW],
    hidden_bias: "hidden.bias" [ROW],
    value: "value.weight" [ROW],
    /// For each feature, what rates a move that clears it, and one that sets it.
    global_rating: "rating.global" [geometry.planes.features, 2, RATING * ROW],
    /// The same for each plane.
    local_rating: "rating.local" [geometry.planes.layout.planes(), 2, ROW],
}

impl<T: Copy + Default> Weights<T> {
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
}
