//! The pattern network as a kind that `gamebench-learn` trains.

mod gradient;
mod sample;
mod table;

use std::sync::LazyLock;

use gamebench_core::cpu::Cpu;
use gamebench_core::host::Spec;
use gamebench_core::{Rng, Variant, dispatch};
use gamebench_learn::train::{Adam, Architecture, Example, Loss, Model, Observer, Recipe};
use gamebench_learn::{NetworkError, NetworkFile, Tensor};
use gradient::{Scratch, learn};
use sample::{Sample, Sampler};
use table::{EPSILON, Table};

use super::{CONTEXTS, FEATURES, HIDDEN, Head, Parameters, Pattern, SIGNATURE, UNIT, VALUE_SCALE, WIDTH};
use crate::{Gomoku, Patterns, Rules, TERM_WEIGHTS, TERMS};

const GAME: &str = "gomoku";
const MODEL: &str = "line patterns";
const HEAD_DECAY: f32 = 0.01;

/// The head's tensors, in the order of [`Head::numbers`].
const TENSORS: [(&str, &[usize]); 9] = [
    ("terms", &[TERMS]),
    ("first.weight", &[FEATURES, HIDDEN]),
    ("first.bias", &[HIDDEN]),
    ("contexts", &[CONTEXTS, HIDDEN]),
    ("second.weight", &[HIDDEN, HIDDEN]),
    ("second.bias", &[HIDDEN]),
    ("value.weight", &[HIDDEN]),
    ("rating.weight", &[HIDDEN, FEATURES]),
    ("rating.bias", &[FEATURES]),
];
const TABLE: (&str, &[usize]) = ("table", &[Pattern::CLASSES, WIDTH]);

impl Parameters {
    /// Those of a network that was learned for Gomoku.
    ///
    /// # Errors
    ///
    /// If it is another kind of network, or a tensor is missing.
    pub fn from_file(file: &NetworkFile) -> Result<Self, NetworkError> {
        file.check_game(GAME).and(file.check_model(MODEL))?;
        let tensors =
            TENSORS.iter().map(|(name, shape)| file.tensor(name, shape)).collect::<Result<Vec<_>, _>>()?;
        let (mut head, table) = (Head::ZERO, file.tensor(TABLE.0, TABLE.1)?.as_chunks::<WIDTH>().0);
        head.numbers().zip(tensors.concat()).for_each(|(number, stored)| *number = stored);
        Ok(Self {
            head,
            table: table.iter().map(|row| row.map(|number| (number * UNIT).round() as i8)).collect(),
        })
    }

    fn into_file(mut self) -> NetworkFile {
        let table = self.table.as_flattened().iter().map(|&number| f32::from(number) / UNIT);
        let mut numbers = self.head.numbers().map(|number| *number).chain(table);
        let tensor = |(name, shape): (&str, &[usize])| {
            let values = numbers.by_ref().take(shape.iter().product()).collect();
            (name.into(), Tensor { shape: shape.into(), values })
        };
        let tensors = TENSORS.into_iter().chain([TABLE]).map(tensor).collect();
        NetworkFile { game: GAME.into(), model: MODEL.into(), tensors, ..NetworkFile::default() }
    }
}

/// The network of a game under these rules.
pub(crate) struct LinePatterns(pub Rules);

impl Architecture for LinePatterns {
    fn recipe(&self) -> Recipe {
        Recipe { nodes: 2_000, batch: 512, reuse: 3, rate: 0.001 }
    }

    fn read(&self, bytes: &[u8]) -> Result<NetworkFile, NetworkError> {
        if !bytes.starts_with(SIGNATURE) {
            return NetworkFile::from_bytes(bytes);
        }
        Parameters::from_bytes(bytes)
            .map(Parameters::into_file)
            .map_err(|error| NetworkError::Damaged(error.to_string()))
    }

    /// Its value is at first that of the board's own threat count.
    fn untrained(&self, _: &Variant, rng: &mut Rng) -> Result<NetworkFile, NetworkError> {
        let (mut head, mut table) = (Head::ZERO, Table::new(&Parameters::default().table));
        table.randomise(rng);
        head.numbers().for_each(|number| *number = 0.4 * (rng.f32() - 0.5));
        (head.value, head.rating) = (Head::ZERO.value, Head::ZERO.rating);
        head.terms = TERM_WEIGHTS.map(|weight| weight as f32 / VALUE_SCALE);
        Ok(Parameters { head, table: table.rounded() }.into_file())
    }

    fn built_in(&self) -> Option<NetworkFile> {
        Some(Parameters::built_in(self.0.set).into_file())
    }

    /// A network suits any size, and a packed one does not name its rules.
    fn play(&self, variant: &Variant, file: &NetworkFile) -> Result<Variant, NetworkError> {
        let (parameters, Spec { options, .. }) =
            (Parameters::from_file(file)?, file.game.parse().unwrap_or_default());
        let fits = options.get("rules").is_none_or(|set| set == self.0.set.name());
        let other =
            || NetworkError::OtherGame { found: file.game.clone(), wanted: variant.spec().to_string() };
        let board = Gomoku::new(self.0).ok().filter(|_| fits).ok_or_else(other)?;
        Ok(crate::game::describe(board, Some(Patterns::with_parameters(&parameters))))
    }

    fn observer(&self, _: &Variant, _: &NetworkFile) -> Result<Box<dyn Observer>, NetworkError> {
        static HAS_STONES: LazyLock<Vec<bool>> =
            LazyLock::new(|| Vec::from_iter((0..).map_while(Pattern::from_index).map(table::has_stones)));
        Ok(Box::new(Sampler(&HAS_STONES)))
    }

    fn model(&self, _: &Variant, file: &NetworkFile) -> Result<Box<dyn Model>, NetworkError> {
        let Parameters { head, table } = Parameters::from_file(file)?;
        Ok(Box::new(Fitting {
            head,
            adam: Adam::new(HEAD_DECAY, EPSILON, f32::MAX),
            table: Table::new(&table),
        }))
    }
}

struct Fitting {
    head: Head,
    adam: Adam,
    table: Table,
}

impl Model for Fitting {
    fn step(&mut self, batch: &[&Example], rate: f32, _: &mut Rng) -> Loss {
        let (mut gradient, mut scratch, mut loss) = (Head::ZERO, Scratch::default(), Loss::default());
        dispatch!(Cpu::best(), vectors simd => {
            for example in batch {
                if let Some(sample) = Sample::new(&example.numbers) {
                    learn(simd, (&sample, example.target), (&self.head, &mut gradient), &mut self.table, &mut scratch, &mut loss);
                }
            }
            self.table.step(simd, rate);
        });
        let [mut numbers, mut gradients] =
            [&mut self.head, &mut gradient].map(|head| Vec::from_iter(head.numbers().map(|number| *number)));
        self.adam.step(&mut numbers, &mut gradients, rate);
        self.head.numbers().zip(numbers).for_each(|(old, new)| *old = new);
        loss
    }

    fn store(&mut self, file: &mut NetworkFile) {
        file.tensors =
            Parameters { head: self.head.clone(), table: self.table.rounded() }.into_file().tensors;
    }
}
