//! The scorer on textbook shapes: every eye space of up to seven points and the common sekis, in the
//! corner, on the side and in the centre, with thin and thick walls and few or many outside liberties.

use std::collections::BTreeSet;

use gamebench_core::Rng;
use gamebench_go::Rules;

use crate::diagrams::{board, diagram, points};
use crate::referee::Referee;

pub type Spot = (i32, i32);
pub type Shape = BTreeSet<Spot>;

const SIZE: i32 = 19;

pub fn beside((x, y): Spot) -> [Spot; 4] {
    [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
}

fn is_on_board(&(x, y): &Spot) -> bool {
    (0..SIZE).contains(&x) && (0..SIZE).contains(&y)
}

/// The points that touch `shape`, diagonally too.
fn ring(shape: &Shape) -> Shape {
    let around = shape.iter().flat_map(|&(x, y)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1)));
    around.filter(|spot| is_on_board(spot) && !shape.contains(spot)).collect()
}

fn moved(shape: &Shape, (left, top): Spot) -> Shape {
    let (x0, y0) = shape.iter().fold((SIZE, SIZE), |(x0, y0), &(x, y)| (x0.min(x), y0.min(y)));
    shape.iter().map(|&(x, y)| (x - x0 + left, y - y0 + top)).collect()
}

/// Every connected shape of up to seven points, in every orientation.
fn eye_spaces() -> Vec<Shape> {
    let mut by_size = vec![BTreeSet::from([Shape::from([(0, 0)])])];
    for size in 0..6 {
        let mut larger = BTreeSet::new();
        for shape in &by_size[size] {
            let next = shape.iter().flat_map(|&spot| beside(spot)).filter(|spot| !shape.contains(spot));
            larger.extend(next.map(|spot| moved(&(shape | &Shape::from([spot])), (0, 0))));
        }
        by_size.push(larger);
    }
    by_size.into_iter().flatten().collect()
}

fn connected(within: &Shape, seed: Spot) -> Shape {
    let (mut reached, mut open) = (Shape::from([seed]), vec![seed]);
    while let Some(spot) = open.pop() {
        open.extend(beside(spot).into_iter().filter(|next| within.contains(next) && reached.insert(*next)));
    }
    reached
}

/// Rows with these letters on these points, and with the colours exchanged if `swaps`.
fn draw(layers: &[(&Shape, char)], swaps: bool) -> Vec<String> {
    let letter = |spot| layers.iter().find(|(shape, _)| shape.contains(&spot)).map_or('.', |layer| layer.1);
    (0..SIZE).map(|y| (0..SIZE).map(|x| recoloured(letter((x, y)), swaps)).collect()).collect()
}

/// One to three rows of stones, or all the rest of the board but for two eyes.
fn wall_around(inside: &Shape, rng: &mut Rng) -> Shape {
    let rows = [1, 1, 2, 3, SIZE][rng.usize(..5)];
    let mut wall = &(0..rows).fold(inside.clone(), |inner, _| &inner | &ring(&inner)) - inside;
    wall.retain(|spot| ![(0, SIZE - 1), (2, SIZE - 1)].contains(spot));
    wall
}

fn recoloured(letter: char, swaps: bool) -> char {
    "xobw".find(letter).filter(|_| swaps).map_or(letter, |place| b"oxwb"[place].into())
}

fn borrowed(rows: &[String]) -> Vec<&str> {
    rows.iter().map(String::as_str).collect()
}

/// Scores one in `one_in` of the positions, and returns the numbers of living and of dead groups.
fn check_eye_spaces(one_in: u32) -> [usize; 2] {
    let (mut rng, mut counts, mut wrong) = (Rng::with_seed(1), [0; 2], Vec::new());
    for (shape, place) in eye_spaces().iter().flat_map(|shape| [(0, 0), (6, 0), (6, 6)].map(|at| (shape, at)))
    {
        let space = moved(shape, place);
        let group = ring(&space);
        if group.first().is_none_or(|&seed| connected(&group, seed) != group) {
            continue;
        }
        let (body, mut referee) = (&space | &group, Referee::new(&space, &group));
        // No stone inside, any one, and a few random sets.
        let singles = (0..space.len()).map(|i| 1 << i);
        let sets: Vec<u8> = (0..6).map(|_| rng.u8(..1 << space.len())).collect();
        for invaders in [0].into_iter().chain(singles).chain(sets) {
            // The many shapes of six and seven points must not crowd out the few small ones.
            let rarity = one_in.div_ceil(3_u32.pow(7 - space.len() as u32));
            if rng.u32(..rarity) != 0 || referee.breathing(invaders, 0, false, 0).0 != invaders {
                continue;
            }
            let mut rim: Vec<_> = ring(&body).into_iter().collect();
            rim.retain(|&spot| beside(spot).iter().any(|next| group.contains(next)));
            rng.shuffle(&mut rim);
            let count = [0, 1, 2, 3, rng.usize(..=rim.len()), rim.len()][rng.usize(..6)];
            let liberties: Shape = rim.into_iter().take(count).collect();
            let stones = (invaders, 0, 0, liberties.len().min(6) as u8);
            let is_dead = referee.dies(stones, false);
            if !referee.breathing(0, invaders, true, stones.3).1 || is_dead != referee.dies(stones, true) {
                continue;
            }
            let mut inside = &body | &liberties;
            if !is_dead && invaders.count_ones() <= 1 && count > 3 && rng.bool() {
                // A living group may as well stand in the open.
                inside = (0..rng.u8(2..5)).fold(body.clone(), |inner, _| &inner | &ring(&inner));
            }
            let wall = wall_around(&inside, &mut rng);
            if wall.first().is_none_or(|&seed| connected(&wall, seed) != wall) {
                continue;
            }
            let (mut standing, mut lost) = (Shape::new(), Shape::new());
            for (bit, &spot) in space.iter().enumerate().filter(|(i, _)| invaders >> i & 1 == 1) {
                let is_lost = !is_dead && referee.clears(stones, false, 1 << bit);
                if is_lost { &mut lost } else { &mut standing }.insert(spot);
            }
            let (own, swaps) = (if is_dead { 'w' } else { 'o' }, rng.bool());
            let rows = draw(&[(&group, own), (&standing, 'x'), (&lost, 'b'), (&wall, 'x')], swaps);
            let rows = borrowed(&rows);
            let dead = diagram(&rows).dead_stones().unwrap();
            let territory = &diagram(&rows).count(&dead, Rules::Japanese).territory[usize::from(!swaps)];
            let expected = if is_dead || !standing.is_empty() { 0 } else { space.len() };
            // A stone that can be picked off the edge of a seki may as well stay until it is.
            let is_right = dead == points(&rows, "bw") || (!standing.is_empty() && dead.is_empty());
            if !is_right || territory.len() != expected {
                wrong.push(format!("dead: {dead:?}, territory: {}\n{}", territory.len(), rows.join("\n")));
            }
            counts[usize::from(is_dead)] += 1;
        }
    }
    assert!(wrong.is_empty(), "{} of {counts:?}:\n{}", wrong.len(), wrong.join("\n\n"));
    counts
}

#[test]
fn a_sample_of_eye_spaces_lives_and_dies_as_a_full_search_says() {
    let [living, dead] = check_eye_spaces(300);
    assert!(living > 100 && dead > 50, "{living} and {dead}");
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_eye_spaces_live_and_die_as_a_full_search_says() {
    let [living, dead] = check_eye_spaces(5);
    println!("{living} living and {dead} dead groups");
    assert!(living > 5000 && dead > 300, "{living} and {dead}");
}

/// Where a drawing's top left stands on the board.
const CORNER: Spot = (0, 0);
const SIDE: Spot = (5, 0);
const CENTRE: Spot = (5, 6);

/// Groups of `o` or `w` that Black has walled in, and whether they are in seki.
const SIEGES: [(Spot, &[&str], bool); 17] = [
    (CORNER, &[".xxx.o", "oooooo"], true),
    (SIDE, &["o.xxx.o", "ooooooo"], true),
    (CENTRE, &["ooooooo", "o.xxx.o", "ooooooo"], true),
    (SIDE, &["w.xxw", "wwxww", " w.w ", " www "], false),
    (CENTRE, &["ooooo ", "o.xxo ", "oooxoo", "  o.oo", "  oooo"], true),
    (SIDE, &["o.xxx.o", "oooxooo", "  ooo  "], true),
    (SIDE, &["w.xx.w", "wwxxww", "wwwwww"], false),
    (CORNER, &[".x.w", "xxxw", "wwww"], false),
    (SIDE, &["ob...o", "oooooo"], false),
    (SIDE, &["o.b..o", "o....o", "oooooo"], false),
    (CENTRE, &["ooooooo", "o..b..o", "ooooooo"], false),
    (CORNER, &["xx.w", "xwww", ".w  ", "ww  "], false),
    (CORNER, &["xxx.w", ".wwww", "ww   "], false),
    (SIDE, &["w.xx.w", "wwwwww"], false),
    (SIDE, &["w.x.w", "ww.ww", " www "], false),
    (CENTRE, &["wwww ", "w..ww", "w.x.w", "ww.ww", " www "], false),
    (CENTRE, &["wwwww", "w.x.w", "w..ww", "wwww "], false),
];

fn spots(rows: &[&str], letters: &str, (left, top): Spot) -> Shape {
    points(rows, letters).iter().map(|point| (i32::from(point.x) + left, i32::from(point.y) + top)).collect()
}

#[test]
fn stones_inside_an_eye_space_kill_die_or_make_seki() {
    let mut rng = Rng::with_seed(1);
    let mut wrong = Vec::new();
    for (place, drawing, is_seki) in SIEGES {
        let body = spots(drawing, ".xobw", place);
        let layers = ['x', 'o', 'b', 'w'].map(|letter| (spots(drawing, &letter.to_string(), place), letter));
        for count in [0, 1, 2, 3, 5, 30] {
            let mut rim: Vec<_> = ring(&body).into_iter().collect();
            rng.shuffle(&mut rim);
            let inside = &body | &rim.into_iter().take(count).collect();
            let wall = wall_around(&inside, &mut rng);
            let mut layers: Vec<_> = layers.iter().map(|(shape, letter)| (shape, *letter)).collect();
            layers.push((&wall, 'x'));
            let rows = draw(&layers, rng.bool());
            let rows = borrowed(&rows);
            let dead = diagram(&rows).dead_stones().unwrap();
            let territory = diagram(&rows).count(&dead, Rules::Japanese).territory.concat();
            let counts = territory.iter().any(|point| body.contains(&(point.x.into(), point.y.into())));
            if dead != points(&rows, "bw") || counts == is_seki {
                wrong.push(format!("{} {counts}\n{}", dead.len(), rows[..13].join("\n")));
            }
        }
    }
    assert!(wrong.is_empty(), "{}\n{}", wrong.len(), wrong.join("\n\n"));
}

/// Two groups that have cut each other off, between Black's wall on the left and White's on the right.
/// `1`, `2` and `3` are outside liberties of both, or else parts of the walls.
const RACES: [&[&str]; 6] = [
    // No eyes and two shared liberties, on the side and in the centre.
    &["..x1o.x1o..", "..x2o.x2o..", "..x3oox3o..", "..xxxxooo..", "....xxo....", "....xxo...."],
    &[
        "....xxo....",
        "..xxxxooo..",
        "..x1oox1o..",
        "..x2o.x2o..",
        "..x3o.x3o..",
        "..xxooxoo..",
        "...xxxoo...",
        ".....xo....",
    ],
    // Three shared liberties.
    &["..x1o.x1o..", "..x2o.x2o..", "..x3o.x3o..", "..xxooxoo..", "...xxxoo...", ".....xo...."],
    // An eye each and a shared liberty, on the side and in the centre.
    &["..x1o.o.x.x1o..", "..x2ooooxxx2o..", "..xxx3oox3ooo..", "....xxxxooo....", ".......xo......"],
    &[
        ".......xo......",
        "...xxxxxoooo...",
        "..xxooooxxxoo..",
        "..x1o.o.x.x1o..",
        "..x2ooooxxx2o..",
        "..xxx3oox3ooo..",
        "....xxxxooo....",
        ".......xo......",
    ],
    // A big eye each.
    &[
        "..x1o..o.x..x1o..",
        "..x2oooooxxxx2o..",
        "..xxxx3oox3oooo..",
        ".....xxxxooo.....",
        "........xo.......",
    ],
];

#[test]
fn groups_that_share_liberties_live_in_seki() {
    for (drawing, open, swaps) in RACES.iter().flat_map(|race| (0..8).map(move |i| (race, i / 2, i % 2 == 1)))
    {
        let letter = |(x, letter): (usize, char)| match letter.to_digit(10) {
            Some(number) if number <= open => '.',
            Some(_) if 2 * x < drawing[0].len() => 'x',
            Some(_) => 'o',
            None => letter,
        };
        let below = [drawing[drawing.len() - 1]; 4];
        let row = |row: &&str| row.char_indices().map(|spot| recoloured(letter(spot), swaps)).collect();
        let above = if drawing[0].contains('1') { &[][..] } else { &[drawing[0]; 2] };
        let rows: Vec<String> = above.iter().chain(*drawing).chain(&below).map(row).collect();
        let rows = borrowed(&rows);
        assert_eq!(diagram(&rows).dead_stones().unwrap(), [], "{rows:#?}");
    }
}

#[test]
fn an_unsettled_group_lives_whatever_its_wall() {
    let (space, mut rng) = (Shape::from([(6, 0), (7, 0), (8, 0)]), Rng::with_seed(1));
    let group = ring(&space);
    for swaps in [false, true].repeat(5) {
        let wall = wall_around(&(&space | &group), &mut rng);
        let rows = draw(&[(&group, 'o'), (&wall, 'x')], swaps);
        assert_eq!(diagram(&borrowed(&rows)).dead_stones().unwrap(), [], "{rows:#?}");
    }
}

#[test]
fn whole_boards_with_a_rectangular_six_and_a_seki_are_counted() {
    let mut six = ["........."; 9];
    six[..5].copy_from_slice(&["xxo...oxx", "xxo...oxx", ".xooooox.", ".xxxxxxx.", ".xxxxxxx."]);
    let seki = [".......", ".......", ".......", "xxxxxxx", ".xxxxx.", "ooooooo", "o.xxx.o"];
    let settings = gamebench_go::Settings { komi: Some(0.5), ..Default::default() };
    for (rows, lead) in [(&six[..], 35.5), (&seki, 20.5)] {
        let [black, white] = board(rows, gamebench_core::Player::First, settings).score().points;
        assert_eq!(black - white, lead);
    }
}

/// `X` and `O` are stones of the walls, or else outside liberties.
const SETTLED_FIGHTS: [&[&str]; 9] = [
    // Sekis in the corner: with an eye each, and with none.
    &[
        ".x.o.oXx..",
        "xxxoooxx..",
        "Oooxxxx...",
        "oooox.....",
        "...ox.....",
        "...ox.....",
        "...ox.....",
        "...ox.....",
    ],
    &[
        "x.oXx.....",
        "x.oxx.....",
        "xxox......",
        "Ooxx......",
        "ooox......",
        "..ox......",
        "..ox......",
        "..ox......",
    ],
    // A seki between the eye spaces of two living groups.
    &["...xo.xo.", ".xxxo.xo.", ".xoxoxxo.", "xxoxoxxo.", "oo.oxxo..", ".oooooo..", "..o......"],
    // A group without eyes between two that have one each.
    &[
        "..xxo.o.x.o.oxx..",
        "..xxoooxxxoooxx..",
        "...xxxxoooxxxx...",
        ".....xo...ox.....",
        ".....xo...ox.....",
    ],
    // An eye beats none, and a big eye beats a small one.
    &["..xXw..x.xo..", "..xxwwwxxxo..", "...xxxxoooo..", "......xo....."],
    &["..xw.w.x..xo..", "..xwwwwx..xo..", "..xxxxwxxxxo..", ".....xxooooo..", "......xo......"],
    // Without eyes, the side with more liberties wins.
    &["..xw.x.o..", "..xwwx.o..", "..xxwx.o..", "...xxooo..", "....xo...."],
    // The L group, and six in a row on the second line.
    &[".........", "...wx....", ".wwwx....", "xxxxx....", "........."],
    &["..x........x.", "..xxwwwwwwxx.", "..xxxxxxxxxx.", "............."],
];

#[test]
fn fights_between_several_groups_end_as_the_books_say() {
    for (drawing, case) in SETTLED_FIGHTS.iter().flat_map(|fight| (0..4).map(move |case| (fight, case))) {
        let letter =
            |letter: char| if case < 2 && letter.is_uppercase() { '.' } else { letter.to_ascii_lowercase() };
        let row = |row: &&str| row.chars().map(|one| recoloured(letter(one), case % 2 == 1)).collect();
        let rows: Vec<String> = drawing.iter().chain(&[drawing[drawing.len() - 1]; 4]).map(row).collect();
        let rows = borrowed(&rows);
        assert_eq!(diagram(&rows).dead_stones().unwrap(), points(&rows, "bw"), "{rows:#?}");
    }
}
