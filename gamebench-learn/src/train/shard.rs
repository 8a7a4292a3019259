//! Self-play on other machines: each plays a shard of a round, and one fits the network to them all.
//!
//! A shard is little-endian: a signature, the CRC-32 of the rest, the numbers of the round's first game and
//! of its own games, the network's game and model as a line each, and the examples.

use std::path::Path;

use super::learner::{Learner, Run};
use super::model::Example;
use super::{Budget, LearnError};
use crate::NetworkFile;

const SIGNATURE: &[u8] = b"gamebench self-play 1\n";

struct Shard {
    round: u64,
    games: std::ops::Range<u64>,
    examples: Vec<Example>,
}

fn title(file: &NetworkFile) -> String {
    format!("{}\n{}\n", file.game, file.model)
}

impl Shard {
    fn to_bytes(&self, file: &NetworkFile) -> Vec<u8> {
        let mut body = [self.round, self.games.start, self.games.end].map(u64::to_le_bytes).concat();
        body.extend(title(file).bytes());
        for Example { numbers, target } in &self.examples {
            body.extend((numbers.len() as u32).to_le_bytes().into_iter().chain(target.to_le_bytes()));
            body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        [SIGNATURE, &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    fn from_bytes(bytes: &[u8], file: &NetworkFile) -> Result<Self, &'static str> {
        fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], &'static str> {
            let taken;
            (taken, *bytes) = bytes.split_first_chunk().ok_or("the shard is cut short")?;
            Ok(*taken)
        }
        let mut rest = bytes.strip_prefix(SIGNATURE).ok_or("not a shard of self-play")?;
        if u32::from_le_bytes(take(&mut rest)?) != crc32fast::hash(rest) {
            return Err("the shard is damaged");
        }
        let [round, start, end] =
            [take(&mut rest)?, take(&mut rest)?, take(&mut rest)?].map(u64::from_le_bytes);
        let mut examples = Vec::new();
        rest = rest.strip_prefix(title(file).as_bytes()).ok_or("the shard is of another game")?;
        while !rest.is_empty() {
            let (count, target) =
                (u32::from_le_bytes(take(&mut rest)?), f32::from_le_bytes(take(&mut rest)?));
            let numbers =
                (0..count).map(|_| take(&mut rest).map(u16::from_le_bytes)).collect::<Result<_, _>>()?;
            examples.push(Example { numbers, target });
        }
        Ok(Self { round, games: start..end, examples })
    }
}

impl Learner {
    fn open_for_shards(&self) -> Result<Run<'_>, LearnError> {
        match self.budget {
            Budget::Games(_) => Run::open(self),
            Budget::Time(_) => Err(LearnError::Setting("shards need a budget of games".into())),
        }
    }

    /// Plays part `number` of `count` of the next `round` games, counted from 1, and returns the shard. The
    /// network's file is only read.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run), and if the budget is a time, there is no such part, or it was stopped.
    pub fn play_shard(&self, number: u32, count: u32, round: u64) -> Result<Vec<u8>, LearnError> {
        if !(1..=count).contains(&number) {
            return Err(LearnError::Setting(format!("there is no shard {number} of {count}")));
        }
        let run = self.open_for_shards()?;
        let all = run.next_games(round);
        let border = |part: u32| {
            all.start
                + (u128::from(all.end.saturating_sub(all.start)) * u128::from(part) / u128::from(count))
                    as u64
        };
        let games = border(number - 1)..border(number);
        let played = run.play(games.clone(), &|| !self.stop.is_stopped(), &mut || ())?;
        if self.stop.is_stopped() {
            return Err(LearnError::Stopped);
        }
        Ok(Shard { round: all.start, games, examples: played.into_iter().flatten().collect() }
            .to_bytes(&run.file))
    }

    /// Fits the network to the shards in these files, and saves it. They are those of its next round in their
    /// order, after any of earlier rounds, which keep it from forgetting.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run), and if the budget is a time, a shard is damaged, of another game or out of its
    /// order, or it was stopped.
    pub fn fit_shards(
        &self,
        shards: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<NetworkFile, LearnError> {
        let _lock = self.lock()?;
        let mut run = self.open_for_shards()?;
        let (round, mut replay, share, mut rng) =
            (run.file.training.games, run.replay()?, run.rate_share(), run.rng(1));
        for path in shards {
            let path = path.as_ref();
            let bytes = super::read(path).map_err(|cause| LearnError::in_file(path, cause))?;
            let shard =
                Shard::from_bytes(&bytes, &run.file).map_err(|cause| LearnError::in_file(path, cause))?;
            let (is_fresh, training) = (shard.round >= round, &mut run.file.training);
            if is_fresh && (shard.round, shard.games.start) != (round, training.games) {
                let cause =
                    format!("it begins with game {}, but game {} is next", shard.games.start, training.games);
                return Err(LearnError::in_file(path, cause));
            } else if is_fresh {
                (training.games, training.positions) =
                    (shard.games.end, training.positions + shard.examples.len() as u64);
            }
            replay.extend(shard.examples, is_fresh, usize::MAX);
        }
        replay.fit(share.midpoint(run.rate_share()), &mut rng, &|| !self.stop.is_stopped());
        if self.stop.is_stopped() {
            return Err(LearnError::Stopped);
        }
        replay.model().store(&mut run.file);
        run.extend_curve()?;
        run.save().map(|()| run.file)
    }
}
