//! Japanese territory: which groups have two eyes, and which of their points are false eyes.
//!
//! A group that is not dead and lacks two eyes lives in seki. This way of telling, which works with
//! neutral points unfilled, follows the ideas of David Wu's goscorer.

use super::Set;
use super::eye_space::EyeSpace;
use super::reading::Reading;
use super::survey::Side;
use crate::cells::Cell;

/// The largest space with dead stones that is read, if it seems to be only one eye.
const MAX_READ_SPACE: usize = 7;

/// What one colour gets.
pub(super) struct Verdict {
    pub territory: Set,
    /// Its living stones that lack two eyes.
    pub seki: Set,
    /// The number of its groups that have two.
    pub groups: usize,
}

pub(super) fn judge(side: &Side<'_>) -> Verdict {
    let nothing = Set::none(side.diagram.shape);
    let (mut scoring, mut seki, mut groups) = (nothing.clone(), nothing, 0);
    let is_open = |to| side.vacant.contains(to) || side.stones.contains(to);
    for group in
        side.sphere.split(|seed| seed.spread(|from, to| is_open(to) && !side.barriers.contains(from)))
    {
        match points_of(side, &group) {
            Some(points) => {
                scoring = &scoring | &points;
                groups += 1;
            }
            None => seki = &seki | &(&group & side.stones),
        }
    }
    Verdict { territory: &scoring & &side.enclosed(), seki, groups }
}

/// The points that a group may count, if it has two eyes.
fn points_of(side: &Side<'_>, group: &Set) -> Option<Set> {
    let shape = side.diagram.shape;
    let inside = group & side.vacant;
    let tips = inside.iter().filter(|&cell| inside.degree(cell) <= 1);
    let cuts: Vec<_> = tips.map(|cell| (cell, parts_joined_at(side, group, cell))).collect();
    let false_points =
        Set::of(shape, cuts.iter().filter(|(_, parts)| !parts.is_empty()).map(|&(cell, _)| cell));
    let (mut eyes, mut sound) = (0, Set::none(shape));
    for space in inside.pieces() {
        let value = EyeSpace::new(side, &space, &false_points).eyes();
        if value > 0 {
            eyes += value;
            sound = &sound | &space;
        }
    }
    // A false eye must be filled in the end if stones that have no eye of their own hang on it.
    let needs_filling = |(cell, parts): &&(Cell, Vec<Set>)| {
        let own_space = inside.connected_to(&Set::of(shape, [*cell]));
        let refuge = &sound - &(&own_space & &false_points);
        parts.iter().any(|part| !part.meets(&refuge))
    };
    let to_fill = Set::of(shape, cuts.iter().filter(needs_filling).map(|&(cell, _)| cell));
    // Taking a stone that was thrown in there costs the point next to it as well.
    let to_capture_on = inside.beside(&(&to_fill & side.prisoners));
    // Dead stones in a small space make shapes that only reading can value.
    let reads_as_two = || {
        let is_closed = side.neutral.beside(&inside).is_empty() && side.enemies.beside(&inside).is_empty();
        inside.len() <= MAX_READ_SPACE
            && inside.meets(side.prisoners)
            && is_closed
            && Reading::new(side.diagram).outlives_invaders(&(group & side.stones), &inside)
    };
    (eyes >= 2 || reads_as_two()).then(|| &(&inside - &to_fill) - &to_capture_on)
}

/// The parts of `group` with a stone next to `cell`, if `cell` is all that holds the group together
/// around it: then it is a false eye. Otherwise none.
fn parts_joined_at(side: &Side<'_>, group: &Set, cell: Cell) -> Vec<Set> {
    let shape = side.diagram.shape;
    let is_link = |to| side.neutral.contains(to) && !side.barriers.contains(to);
    // Stones connect through eyes and through neutral points, but those two do not connect directly.
    let may_step = |from, to| {
        let from_stone = side.stones.contains(from);
        to != cell
            && (side.stones.contains(to)
                || (group.contains(to) && (from_stone || group.contains(from)))
                || (is_link(to) && (from_stone || !group.contains(from))))
    };
    let around = group.beside(&Set::of(shape, [cell]));
    let mut parts: Vec<Set> = Vec::new();
    for stone in (&around & side.stones).iter() {
        if !parts.iter().any(|part| part.contains(stone)) {
            // A part that goes all the way round is dropped, so the rest of the group can be spared.
            let mut missing = around.len() - 1;
            parts.push(Set::of(shape, [stone]).spread(|from, to| {
                let steps = missing > 0 && may_step(from, to);
                missing -= usize::from(steps && around.contains(to));
                steps
            }));
        }
    }
    parts.retain(|part| !(&around - part).is_empty());
    parts
}
