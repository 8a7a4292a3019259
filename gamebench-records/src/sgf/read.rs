//! From SGF's properties to settings and steps.

use std::collections::BTreeMap;

use gamebench_core::host::{Point, Spec};
use gamebench_core::rules::MoveListError;
use gamebench_core::{MoveError, Player};
use sgf_parse::go::{self, Move, Prop};
use sgf_parse::{Color, SgfProp, SimpleText};

use super::{APPLICATION, SPEC_PROPERTY, scan};
use crate::error::excerpt;
use crate::record::StoneFamily;
use crate::{Format, Record, RecordError, Step};

/// `tt` is a pass on boards up to this size, and a point on larger ones.
const TT: u8 = 19;

pub(crate) fn read(text: &str) -> Result<Record, RecordError> {
    let parse =
        |(line, node)| Ok((line, properties(node).map_err(|cause| RecordError::invalid(line, cause))?));
    let nodes: Vec<_> = scan::main_line(text)?.into_iter().map(parse).collect::<Result<_, RecordError>>()?;
    let mut reader =
        Reader { record: Record::new(Format::Sgf, Some(StoneFamily::Go)), facts: Facts::default() };
    for (line, properties) in &nodes {
        for property in properties {
            reader.note(property).map_err(|cause| RecordError::invalid(*line, cause))?;
        }
    }
    for (line, properties) in &nodes {
        reader.add_set_up(*line, properties)?;
        reader.add_moves(*line, properties)?;
    }
    Ok(reader.finish())
}

/// Under an empty root any node is read as Go, whose points are Gomoku's too.
fn properties(node: &str) -> Result<Vec<Prop>, String> {
    let unreadable = |_| format!("cannot read `{}`: a property is a name with [values]", excerpt(node));
    let roots = go::parse(&format!("(;;{node})")).map_err(unreadable)?;
    let nodes = roots.into_iter().flat_map(|root| root.children);
    Ok(nodes.flat_map(|node| node.properties).map(tidied).collect())
}

/// Gives a value with stray white space or a decimal comma a second chance.
fn tidied(property: Prop) -> Prop {
    let Prop::Invalid(name, values) = property else { return property };
    let tidy = |value: &String| value.replace(|c: char| c.is_ascii_whitespace(), "").replace(',', ".");
    Prop::new(name, values.iter().map(tidy).collect())
}

/// What needs the whole main line before it means anything.
#[derive(Default)]
struct Facts {
    rules: Option<String>,
    komi: Option<f64>,
    handicap: Option<i64>,
    is_ours: bool,
}

struct Reader {
    record: Record,
    facts: Facts,
}

impl Reader {
    fn note(&mut self, property: &Prop) -> Result<(), String> {
        let Self { record, facts } = self;
        match property {
            Prop::GM(1) => {}
            Prop::GM(4) => record.family = Some(StoneFamily::Gomoku),
            Prop::GM(other) => return Err(format!("GM[{other}] is neither Go, GM[1], nor Gomoku, GM[4]")),
            Prop::SZ((width, height)) => record.set_dimensions(*width, *height),
            Prop::KM(komi) => facts.komi = Some(*komi),
            Prop::HA(stones) => facts.handicap = Some(*stones),
            Prop::RU(rules) => facts.rules = plain(rules),
            Prop::PB(name) => record.players[0] = plain(name),
            Prop::PW(name) => record.players[1] = plain(name),
            Prop::RE(result) => record.result = plain(result),
            Prop::AP((name, _)) => facts.is_ours = name.text == APPLICATION,
            Prop::Unknown(name, _) if name.is_empty() => {
                return Err("a property has no name; SGF writes names in capitals".into());
            }
            Prop::Unknown(name, values) if name == SPEC_PROPERTY && record.game.is_none() => {
                let spec: Spec = values.concat().parse().map_err(|cause| format!("{name}: {cause}"))?;
                spec.options.iter().for_each(|(key, value)| record.options.set(key, value));
                record.game = Some(spec.name);
            }
            Prop::Invalid(name, values) if !values.concat().is_empty() => match name.as_str() {
                // The game refuses it, unless the caller gives a komi of their own.
                "KM" => record.options.set("komi", excerpt(&values.concat())),
                "GM" | "SZ" | "AB" | "AW" | "AE" => {
                    return Err(format!("cannot read {name}[{}]", excerpt(&values.join("]["))));
                }
                _ => {}
            },
            _ => {}
        }
        Ok(())
    }

    fn add_set_up(&mut self, line: usize, properties: &[Prop]) -> Result<(), RecordError> {
        let mut changes = BTreeMap::new();
        let mut next = None;
        for property in properties {
            let (points, stone) = match property {
                Prop::AB(points) => (points, Some(Player::First)),
                Prop::AW(points) => (points, Some(Player::Second)),
                Prop::AE(points) => (points, None),
                _ => continue,
            };
            changes.extend(points.iter().map(|&go::Point { x, y }| (Point { x, y }, stone)));
        }
        let is_handicap = changes.values().all(|&stone| stone == Some(Player::First))
            && self.facts.handicap == Some(changes.len() as i64);
        if is_handicap && self.record.steps.is_empty() {
            next = Some(Player::Second);
        }
        // Beside a move, PL says no more than the move does.
        if !properties.iter().any(|property| matches!(property, Prop::B(_) | Prop::W(_))) {
            next = properties.iter().find_map(player_to_move).or(next);
        }
        if changes.is_empty() && next.is_none() {
            return Ok(());
        }
        self.record.push(Step::SetUp { changes: changes.into_iter().collect(), next }, line, "")
    }

    fn add_moves(&mut self, line: usize, properties: &[Prop]) -> Result<(), RecordError> {
        let is_small = self.record.dimensions.is_none_or(|(width, height)| width.max(height) <= TT);
        for property in properties {
            let (player, mv) = match property {
                Prop::B(mv) => (Player::First, mv),
                Prop::W(mv) => (Player::Second, mv),
                Prop::Invalid(name, values) if name == "B" || name == "W" => {
                    let written = format!("{name}[{}]", values.join("]["));
                    let cause = MoveError::Unreadable("a point is two letters, such as pd".into());
                    let error = MoveListError::new(self.record.move_count() + 1, &written, cause);
                    return Err(RecordError::Move { line, error });
                }
                _ => continue,
            };
            let point = match *mv {
                Move::Pass => None,
                Move::Move(go::Point { x: TT, y: TT }) if is_small => None,
                Move::Move(go::Point { x, y }) => Some(Point { x, y }),
            };
            self.record.push(Step::Move(player, point), line, &super::write::move_text(player, point))?;
        }
        Ok(())
    }

    fn finish(self) -> Record {
        let Self { mut record, facts } = self;
        if let Some(komi) = facts.komi {
            record.options.set("komi", if facts.is_ours { komi } else { komi_in_points(komi) });
        }
        let white_begins = match record.steps.first() {
            Some(Step::Move(player, _)) => *player == Player::Second,
            Some(Step::SetUp { changes, next }) => changes.is_empty() && *next == Some(Player::Second),
            None => false,
        };
        if record.family == Some(StoneFamily::Gomoku) {
            set_gomoku_rules(&mut record, facts.rules);
            if white_begins && !facts.is_ours {
                record.options.set("opens", "white");
            }
            return record;
        }
        if record.dimensions.is_none() {
            record.set_dimensions(19, 19);
        }
        if let Some(stones) = facts.handicap.filter(|_| white_begins || record.steps.is_empty()) {
            // The stones are not listed, so they are on the usual points.
            record.options.set("handicap", stones);
        }
        if let Some(rules) = facts.rules {
            set_go_rules(&mut record, &rules);
        }
        record
    }
}

fn player_to_move(property: &Prop) -> Option<Player> {
    match property {
        Prop::PL(Color::Black) => Some(Player::First),
        Prop::PL(Color::White) => Some(Player::Second),
        Prop::Invalid(name, values) if name == "PL" => match values.concat().as_str() {
            "1" | "b" => Some(Player::First),
            "2" | "w" => Some(Player::Second),
            _ => None,
        },
        _ => None,
    }
}

/// `SimpleText`'s own `Display` would unescape the text a second time.
fn plain(value: &SimpleText) -> Option<String> {
    Some(value.text.replace(char::is_control, " ").trim().to_owned()).filter(|text| !text.is_empty())
}

/// Fox writes hundredths, and Chinese records count in stones, which are worth two points.
fn komi_in_points(komi: f64) -> f64 {
    let komi = if komi >= 200.0 && komi % 25.0 == 0.0 { komi / 100.0 } else { komi };
    if komi % 0.5 == 0.25 { komi * 2.0 } else { komi }
}

fn set_go_rules(record: &mut Record, written: &str) {
    let name = written.to_lowercase();
    let is_among = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    let (rules, is_exact) = match () {
        () if is_among(&["japan", "jp", "日本"]) => ("japanese", true),
        () if is_among(&["chin", "cn", "中国"]) => ("chinese", true),
        () if is_among(&["korea", "kr", "territory"]) => ("japanese", false),
        () if is_among(&["aga", "bga", "french", "nz", "new", "goe", "ing", "tromp", "area"]) => {
            ("chinese", false)
        }
        () => {
            record.rules_note =
                Some(format!("RU[{}] is unknown, so the default rules apply", excerpt(written)));
            return;
        }
    };
    record.options.set("rules", rules);
    let note = format!("RU[{}] is read as the nearest rules that there are: {rules}", excerpt(written));
    record.rules_note = (!is_exact).then_some(note);
}

fn set_gomoku_rules(record: &mut Record, written: Option<String>) {
    let Some(written) = written else { return record.assume_freestyle() };
    let name = excerpt(&written).to_lowercase();
    // c-gomoku-cli writes Gomocup's numbers.
    let rules = match name.as_str() {
        "0" | "gomoku" | "free" => "freestyle",
        "1" => "standard",
        "4" | "rif" => "renju",
        other => other,
    };
    record.options.set("rules", rules);
}
