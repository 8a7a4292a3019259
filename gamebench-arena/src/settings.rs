//! What tells one engine's setup from another's.

use std::collections::BTreeMap;

use gamebench_core::Variant;
use gamebench_core::guides::MctsSettings;
use gamebench_core::host::Spec;
use serde::Serialize;

use crate::digest::Digest;
use crate::{EnginePlan, programs};

pub(crate) const BUDGET: &str = "budget";
const ENGINE: &str = "engine";
const WEIGHTS: &str = "weights";
const BUILD: &str = "build";

/// More weights than this are shown by a fingerprint.
const MAX_LISTED_WEIGHTS: usize = 2;

/// A setting in which some engines differ.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    /// An option's key, or `engine`, `budget`, `weights` or `build`.
    pub setting: String,
    /// Its value for each engine, or `default`.
    pub values: Vec<String>,
}

impl Difference {
    /// The value of the engine at `place`, in words that can stand alone.
    pub(crate) fn label(&self, place: usize) -> String {
        match (self.setting.as_str(), &self.values[place]) {
            (ENGINE | BUDGET, value) => value.clone(),
            (setting @ (WEIGHTS | BUILD), value) => format!("{setting} {value}"),
            (setting, value) => format!("{setting}={value}"),
        }
    }
}

/// The options that the engine in `description` takes from `variant` or from its other options.
pub(crate) fn implied(description: &str, variant: &Variant) -> BTreeMap<String, String> {
    let Spec { name, options } = description.parse().unwrap_or_default();
    let mut implied = BTreeMap::new();
    let has_heuristic = match name.as_str() {
        "mcts" => MctsSettings::HEURISTIC_OPTIONS.iter().any(|key| options.get(key).is_some()),
        name => ["alphabeta", "best-first"].contains(&name),
    };
    if has_heuristic && let Ok(info) = variant.heuristic(options.get("heuristic")) {
        let rates_moves = info.rates_moves && name != "best-first";
        implied.insert("heuristic".into(), info.name.into());
        implied.insert("ratings".into(), if rates_moves { info.name } else { "off" }.into());
    }
    implied.retain(|key: &String, _| options.get(key).is_none());
    implied
}

pub(crate) fn differences(setups: &[&EnginePlan]) -> Vec<Difference> {
    let settings = Vec::from_iter(setups.iter().map(|setup| settings(setup)));
    let mut keys: Vec<&str> = Vec::new();
    for (key, _) in settings.iter().flatten() {
        if !keys.contains(&key.as_str()) {
            keys.push(key);
        }
    }
    keys.sort_by_key(|key| [BUDGET, WEIGHTS, BUILD].iter().position(|last| last == key));
    // Different programs are no news where the engines or the files differ by name.
    if setups.iter().all(|a| setups.iter().all(|b| programs::agree(&a.programs, &b.programs))) {
        keys.retain(|&key| key != BUILD);
    }
    let difference = |key: &str| {
        let value = |settings: &Vec<(String, String)>| {
            settings.iter().find(|(other, _)| other == key).map_or("default", |(_, value)| value).to_owned()
        };
        let values: Vec<String> = settings.iter().map(value).collect();
        values.iter().any(|value| *value != values[0]).then(|| Difference { setting: key.into(), values })
    };
    keys.into_iter().filter_map(difference).collect()
}

fn settings(setup: &EnginePlan) -> Vec<(String, String)> {
    let whole = |_| Spec { name: setup.engine.clone(), ..Spec::default() };
    let Spec { name, options } = setup.engine.parse().unwrap_or_else(whole);
    let mut settings = vec![(ENGINE.into(), name)];
    settings.extend(options.iter().map(|(key, value)| (key.into(), value.into())));
    settings.extend(setup.implied.clone());
    settings.push((BUDGET.into(), setup.budget.to_string()));
    let weights = Vec::from_iter(setup.weights.iter().map(|(name, value)| format!("{name}={value}")));
    match weights.len() {
        0 => {}
        1..=MAX_LISTED_WEIGHTS => settings.push((WEIGHTS.into(), weights.join(", "))),
        _ => settings.push((WEIGHTS.into(), short_digest(&weights))),
    }
    let build =
        if setup.programs.is_empty() { "unknown".into() } else { short_digest(setup.programs.values()) };
    settings.push((BUILD.into(), build));
    settings
}

fn short_digest<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    format!("{:06x}", Digest::new().texts(texts.into_iter().map(String::as_str)).finish() >> 40)
}
