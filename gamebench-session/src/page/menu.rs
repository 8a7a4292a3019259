//! What the page's dialogs offer, as JSON.

use gamebench_core::host::Options;
use gamebench_core::{Appearance, Game};
use serde_json::{Value, json};

use super::view::options;
use crate::error::Result;
use crate::{SECONDS, Seat, Session};

pub fn menu(session: &Session) -> Value {
    let game = |game: &Game| json!({ "name": game.name(), "about": game.about(), "chosen": options(&session.chosen_options(game)) });
    json!({
        "games": Value::from_iter(session.games().iter().map(game)),
        "seats": Value::from_iter(Seat::menu().map(|seat| seat.name().to_owned())),
        "seconds": SECONDS,
    })
}

/// What the `wanted` options come to. Each option offers what goes with those declared before it, and a
/// wanted value that does not is dropped. An option that is left with one value is not offered.
pub fn preview(game: &Game, wanted: &Options) -> Result<Value> {
    let mut chosen = Options::default();
    let mut fields = Vec::new();
    for option in game.options() {
        let fits = |value: &&str| {
            let mut options = chosen.clone();
            options.set(option.name, value);
            game.variant(&options).is_ok()
        };
        let mut choices: Vec<_> = option.choices.iter().map(String::as_str).filter(fits).collect();
        let value = wanted.get(option.name).filter(fits);
        choices.extend(value.filter(|value| !choices.contains(value)));
        let usual = game.variant(&chosen)?.spec().options.get(option.name).map(String::from);
        if choices.iter().any(|&choice| Some(choice) != usual.as_deref()) {
            let (name, about) = (option.name, option.about);
            fields.push(
                json!({ "name": name, "about": about, "choices": choices, "value": value, "usual": usual }),
            );
        }
        value.into_iter().for_each(|value| chosen.set(option.name, value));
    }
    let variant = game.variant(&chosen)?;
    let start = variant.start();
    Ok(json!({ "fields": fields, "names": start.look().player_names, "rules": start.rules_text() }))
}

pub fn earlier_games(session: &Session) -> Value {
    Value::from_iter(session.earlier_games().map(|(id, summary)| json!({ "id": id, "summary": summary })))
}
