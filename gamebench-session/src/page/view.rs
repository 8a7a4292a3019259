//! A session as JSON. The page's side of it is `web/page/types.d.ts` in `gamebench-app`.

use gamebench_core::host::{Options, PieceKind};
use gamebench_core::{Cell, Grid, Mark, Player, Surface};
use serde_json::{Map, Value, json};

use crate::text::names;
use crate::{Palette, Scene, Session, Turn};

pub fn options(options: &Options) -> Value {
    Value::from_iter(options.iter())
}

pub fn view(session: &Session, revision: u64) -> Value {
    let parts = [position(session), play(session), tree(session), findings(session)];
    let fields =
        parts.into_iter().flat_map(|part| if let Value::Object(fields) = part { fields } else { Map::new() });
    fields.chain([("revision".into(), revision.into())]).collect()
}

fn position(session: &Session) -> Value {
    let scene = session.scene();
    let look = &scene.look;
    json!({
        "visit": session.visit(),
        "game": session.variant().spec().name,
        "settings": options(&session.variant().spec().options),
        "rules": session.rules_text(),
        "names": look.player_names,
        "grid": look.grid.as_ref().map(|shown| grid(session, shown)),
        "text": look.text,
        "colours": colours(scene.palette()),
        "counts": Player::BOTH.map(|player| Value::from_iter(scene.counts(player))),
        "dice": look.dice,
        "status": session.headline(),
        "detail": session.detail(),
        "next": scene.next.map(Player::index),
    })
}

/// Who plays, and what they can do.
fn play(session: &Session) -> Value {
    let scene = session.scene();
    let choices = scene.choices().map(|(mv, piece)| json!({ "move": mv.as_str(), "kind": piece.map(kind) }));
    json!({
        "choices": Value::from_iter(choices),
        "otherMoves": Value::from_iter(scene.other_moves().map(|mv| mv.to_string())),
        "seats": Player::BOTH.map(|player| session.seat(player).name()),
        "seconds": session.time().as_secs_f64(),
        "thinking": session.is_thinking(),
        "waiting": session.is_waiting(),
        "counting": scene.scoring.is_some(),
        "canPlay": session.can_play(),
        "canUndo": session.can_undo(),
        "canRedo": session.timeline().can_redo(),
        "resigner": session.resigner().ok().map(Player::index),
    })
}

fn tree(session: &Session) -> Value {
    let timeline = session.timeline();
    let fork = |turns: Vec<Turn>| {
        Value::from_iter(turns.into_iter().map(|Turn { node, text, .. }| {
            json!({ "node": node.index(), "text": text, "followed": timeline.is_on_line(node) })
        }))
    };
    json!({
        "history": history(session),
        "cursor": timeline.cursor(),
        "end": timeline.end(),
        "alternatives": fork(timeline.alternatives()),
        "continuations": fork(timeline.continuations()),
        "whereabouts": session.whereabouts(),
        "reviewing": session.is_reviewing(),
        "inVariation": !timeline.is_on_main_line(),
        "players": session.recorded_names(),
        "facts": session.facts(),
        "comment": session.comment(),
        "part": timeline.part(),
    })
}

fn findings(session: &Session) -> Value {
    let review = session.review_text();
    json!({
        "graph": if session.is_analysing() || review.is_some() { session.graph() } else { Vec::new() },
        "review": review,
        "seekingMistakes": session.is_seeking_mistakes(),
        "analysing": session.is_analysing(),
        "analysis": analysis(session),
        "hinting": session.is_seeking_hint(),
        "suite": suite(session),
    })
}

/// A long game's turns are most of a view, so each holds only what applies.
fn history(session: &Session) -> Value {
    let timeline = session.timeline();
    let turns = timeline.turns().zip(session.mistakes()).map(|(turn, mistake)| {
        let facts: [Option<(_, Value)>; _] = [
            turn.mover.map(|player| ("player", player.index().into())),
            turn.time.map(|time| ("seconds", time.as_secs_f64().into())),
            turn.has_alternatives.then(|| ("forks", true.into())),
            timeline.record().comment(turn.node).map(|_| ("commented", true.into())),
            mistake.map(|it| ("mistake", json!({ "better": it.better.as_str(), "advice": it.advice() }))),
            Some(("text", turn.text.into())),
        ];
        facts.into_iter().flatten().collect::<Value>()
    });
    Value::from_iter(turns)
}

fn grid(session: &Session, grid: &Grid) -> Value {
    let hinted = session.hinted_places();
    let rows = grid.rows.iter().enumerate().map(|(y, row)| {
        let cells = row.iter().enumerate();
        Value::from_iter(cells.map(|(x, shown)| cell(session.scene(), shown, hinted.contains(&(x, y)))))
    });
    let surface = match grid.surface {
        Surface::Squares => "squares",
        Surface::Chequered => "chequered",
        Surface::Hexagons => "hexagons",
        Surface::Intersections => "intersections",
        Surface::Slots => "slots",
        Surface::Pits => "pits",
    };
    json!({
        "surface": surface,
        "rows": Value::from_iter(rows),
        "columnLabels": grid.column_labels,
        "rowLabels": grid.row_labels,
        "edges": grid.edges.map(Player::index),
        "stores": session.scene().look.counters.first().filter(|_| grid.surface == Surface::Pits).map(|it| it.values),
    })
}

/// Named as the page's style sheets name them.
fn colours(Palette { players: [first, second], board }: Palette) -> Value {
    let colours = [("first", first), ("second", second), ("board", board)].into_iter();
    let with_inks =
        colours.flat_map(|(name, it)| [(name.into(), it), (format!("on-{name}"), Palette::ink_on(it))]);
    Value::from_iter(with_inks.map(|(name, colour): (String, _)| (name, format!("#{colour:06x}"))))
}

fn kind(kind: PieceKind) -> Value {
    json!({ "name": kind.name, "shape": kind.shape })
}

fn cell(scene: &Scene, cell: &Cell, is_hinted: bool) -> Map<String, Value> {
    let facts = [
        cell.piece.map(|player| ("piece", player.index().into())),
        cell.kind.map(|it| ("kind", kind(it))),
        cell.label.as_deref().map(|label| ("label", label.into())),
        cell.action.as_deref().map(|action| ("action", action.into())),
        scene.is_legal(cell).then(|| ("legal", true.into())),
        scene.is_chosen(cell).then(|| ("chosen", true.into())),
        is_hinted.then(|| ("hinted", true.into())),
    ];
    let marks = cell.marks.iter().map(|mark| match mark {
        Mark::LastMove => ("last", true.into()),
        Mark::Winning => ("winning", true.into()),
        Mark::Pending => ("pending", true.into()),
        Mark::Blocked => ("blocked", true.into()),
        Mark::Star => ("star", true.into()),
        Mark::Dead => ("dead", true.into()),
        Mark::Captured(player) => ("captured", player.index().into()),
        Mark::Territory(player) => ("territory", player.index().into()),
        Mark::Forbidden(reason) => ("forbidden", reason.as_str().into()),
    });
    facts.into_iter().flatten().chain(marks).map(|(name, value)| (name.into(), value)).collect()
}

fn analysis(session: &Session) -> Option<Value> {
    let commentary = session.commentary()?;
    let lines =
        commentary.lines.iter().map(|(verdict, moves)| json!({ "verdict": verdict, "moves": names(moves) }));
    Some(json!({ "lines": Value::from_iter(lines), "effort": commentary.effort }))
}

fn suite(session: &Session) -> Option<Value> {
    let open = session.suite()?;
    let cases = open.cases.iter().enumerate().map(|(index, case)| {
        json!({ "name": case.name, "rightMoves": names(&case.right_moves), "attempt": open.attempts.get(index) })
    });
    Some(json!({ "cases": Value::from_iter(cases), "current": open.current, "running": open.is_running }))
}
