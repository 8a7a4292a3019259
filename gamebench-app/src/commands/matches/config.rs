//! A match as a TOML file: the flags, written down.

use clap::Parser;
use gamebench_arena::read_toml;
use toml::{Table, Value};

use super::Args;
use crate::arguments::arena::given_or;
use crate::error::{Error, Result};

impl Args {
    /// These arguments, completed from the file that they name, if any. A GAME that ends in `.toml` is one.
    pub(super) fn with_config(mut self) -> Result<Self> {
        if let (None, Some(place)) =
            (&self.config, self.games.iter().position(|game| game.to_ascii_lowercase().ends_with(".toml")))
        {
            self.config = Some(self.games.remove(place).into());
        }
        let Some(path) = &self.config else { return Ok(self) };
        let file = as_flags(read_toml(path)?).map_err(|cause| Error::in_file(path, cause))?;
        Ok(Self {
            games: given_or(self.games, file.games),
            engines: given_or(self.engines, file.engines),
            heuristics: given_or(self.heuristics, file.heuristics),
            pairs: self.pairs.or(file.pairs),
            seed: self.seed.or(file.seed),
            gauntlet: self.gauntlet || file.gauntlet,
            sprt: self.sprt.or(file.sprt),
            openings: given_or(self.openings, file.openings),
            opening_plies: self.opening_plies.or(file.opening_plies),
            max_plies: self.max_plies.or(file.max_plies),
            out: self.out.or(file.out),
            shard: self.shard.or(file.shard),
            mix_programs: self.mix_programs || file.mix_programs,
            config: self.config,
            budget: self.budget.or(file.budget),
            output: self.output.or(file.output),
        })
    }
}

/// Turns the keys into flags, so that both are read by one parser.
fn as_flags(table: Table) -> std::result::Result<Args, String> {
    let (mut flags, mut games) = (vec!["match".to_owned()], vec!["--".to_owned()]);
    for (key, value) in table {
        let key = key.to_lowercase().replace('_', "-");
        match (key.as_str(), &value) {
            ("config" | "help", _) => return Err(format!("`{key}` is no key of a match file")),
            ("game" | "games", _) => games.extend(items(&value)),
            ("engine" | "engines", _) => {
                flags.extend(items(&value).iter().map(|item| format!("--engine={item}")))
            }
            ("sprt", _) => flags.push(format!("--sprt={}", items(&value).join(","))),
            (_, Value::Boolean(is_set)) => flags.extend(is_set.then(|| format!("--{key}"))),
            _ => flags.extend(items(&value).iter().map(|item| format!("--{key}={item}"))),
        }
    }
    Args::try_parse_from(flags.into_iter().chain(games)).map_err(|error| {
        let message = error.to_string();
        let cause = message.lines().next().unwrap_or_default().trim_start_matches("error: ");
        format!("{cause:.200}; the keys are the flags of `match`")
    })
}

/// A value as the command line writes it: a table's entries are `key=value`.
fn items(value: &Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text.clone()],
        Value::Array(values) => values.iter().flat_map(items).collect(),
        Value::Table(table) => {
            table.iter().map(|(key, value)| format!("{key}={}", items(value).join(","))).collect()
        }
        other => vec![other.to_string()],
    }
}

#[cfg(test)]
mod tests {
    use gamebench_core::Rng;

    use super::*;

    #[test]
    fn any_keys_and_values_give_arguments_or_a_message_of_one_line() {
        let keys =
            "games engine pairs seed sprt openings Max_Plies shard clock time jobs json h help config -";
        let keys: Vec<_> = keys.split(' ').chain(["", "é=", "\n"]).collect();
        let values = r#"values = [
            0, 3, -1, 0.5, 1e308, nan, true, false, 1979-05-27, "", "--help", "2/3", "1s+1s", "é\n",
            [], [0, 5], [["a"], {}], { elo0 = 0, elo1 = 9 }, { a = { b = [] } },
        ]"#;
        let values = values.parse::<Table>().unwrap()["values"].as_array().unwrap().clone();
        let (mut rng, mut accepted) = (Rng::with_seed(1), 0);
        for _ in 0..1000 {
            let size = rng.usize(1..4);
            let entry = |_| (keys[rng.usize(..keys.len())].into(), values[rng.usize(..values.len())].clone());
            match as_flags((0..size).map(entry).collect()) {
                Ok(_) => accepted += 1,
                Err(message) => assert!(!message.starts_with(';') && !message.contains('\n'), "{message}"),
            }
        }
        assert!((50..950).contains(&accepted), "{accepted}");
    }
}
