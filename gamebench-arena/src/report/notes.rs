//! What a reader should know besides the tables.

use super::counted;
use crate::{GameSummary, PairingSummary, Summary};

impl PairingSummary {
    /// Whether the seat decided more pairs than chance would have it between equal engines on level openings.
    fn is_decided_by_seat(&self) -> bool {
        let (decided, pairs) = (self.decided_by_seat, self.pairs.total());
        decided >= 5 && (decided == pairs || (pairs >= 10 && 5 * decided >= 4 * pairs))
    }
}

impl GameSummary {
    /// What could mislead a reader of the figures alone.
    fn cautions(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for pairing in self.pairings.iter().filter(|pairing| pairing.is_decided_by_seat()) {
            let PairingSummary { engine, opponent, decided_by_seat, .. } = pairing;
            notes.push(format!(
                "{engine} - {opponent}: the seat decided {decided_by_seat} of {} pairs, in which the same side won both \
                 games. Either the engines play alike, or the openings are too one-sided to tell them apart.",
                pairing.pairs.total()
            ));
        }
        if self.missing_pairs > 0 {
            notes.push(format!(
                "Missing: {} of those that were planned.",
                counted(self.missing_pairs, "pair")
            ));
        }
        if self.replayed_pairs > 0 {
            notes.push(format!(
                "{} went otherwise when played again, and each counts. The engines depend on time or chance, \
                 or are different programs under one name.",
                counted(self.replayed_pairs, "pair")
            ));
        }
        notes
    }

    /// Sentences on whatever the tables do not show.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = self.cautions();
        for pairing in &self.pairings {
            notes.extend(
                pairing.sprt.iter().map(|run| format!("{} - {}: {run}.", pairing.engine, pairing.opponent)),
            );
        }
        let waits = |pairing: &PairingSummary| matches!(&pairing.sprt[..], [run] if run.verdict.is_none() && run.counts.total() < pairing.pairs.total());
        if self.pairings.iter().any(waits) {
            notes.push("An SPRT takes the pairs in order, and waits at the first that is missing.".into());
        }
        if self.pairings.iter().flat_map(|pairing| &pairing.sprt).any(|run| run.verdict.is_some()) {
            notes.push(
                "Intervals assume a fixed number of pairs; stopping at a verdict tends to overstate a lead."
                    .into(),
            );
        }
        if self.has_groups() {
            notes.push(
                "Ratings hold within a group: one group won every game against another, or they never met."
                    .into(),
            );
        }
        for engine in &self.engines {
            for faults in &engine.faults {
                let (name, games) = (&engine.name, counted(faults.games, "game"));
                notes.push(format!("{name} forfeited {games} by {}: {:.200}", faults.reason, faults.example));
            }
        }
        if self.differences.is_empty() {
            notes.push("Nothing differs between the engines but their seeds.".into());
        }
        if self.engines.iter().any(|engine| engine.cost.moves > 0 && engine.cost.cpu_seconds.is_none()) {
            notes.push("* Time on the clock, since this engine's processor time is not known.".into());
        }
        let mut count = |games: u64, what: &str| {
            notes.extend((games > 0).then(|| format!("{} {what}.", counted(games, "game"))));
        };
        count(self.move_limit_draws, "drawn at the move limit");
        count(self.unpaired_games, "not counted until the other game of the pair is played");
        notes
    }
}

impl Summary {
    /// Sentences on what could mislead a reader of the figures alone. The tables and the page show them too.
    pub fn cautions(&self) -> Vec<String> {
        let titled = |game: &GameSummary| {
            Vec::from_iter(game.cautions().iter().map(|note| format!("{}: {note}", game.title())))
        };
        let all = self.games.iter().flat_map(titled).chain(self.warnings.iter().cloned());
        all.map(|note| super::table::printable(&note)).collect()
    }

    /// Those that concern no single game.
    pub(super) fn notes(&self) -> Vec<String> {
        let games = counted(self.repeated_games, "repeated game");
        let repeats = (self.repeated_games > 0).then(|| format!("{games} left out: each counts once."));
        self.warnings.iter().cloned().chain(repeats).collect()
    }
}
