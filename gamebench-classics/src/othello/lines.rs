//! Moves and flips on bitboards, written so that loops over them become vector instructions.

const INNER_FILES: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// The step along each kind of line, and the squares that such a line can pass through.
const STEPS: [u64; 4] = [1, 7, 8, 9];
const PASSABLE: [u64; 4] = [INNER_FILES, INNER_FILES, u64::MAX, INNER_FILES];

/// The unbroken row of `discs` that begins next to `from`, along one kind of line.
#[inline(always)]
fn row(line: usize, from: u64, discs: u64, shift: impl Fn(u64, u64) -> u64) -> u64 {
    let (step, discs) = (STEPS[line], discs & PASSABLE[line]);
    let (pairs, mut row) = (discs & shift(discs, step), discs & shift(from, step));
    row |= discs & shift(row, step);
    row |= pairs & shift(row, 2 * step);
    row | pairs & shift(row, 2 * step)
}

#[inline(always)]
fn rows(line: usize, from: u64, discs: u64) -> (u64, u64) {
    (row(line, from, discs, |set, by| set << by), row(line, from, discs, |set, by| set >> by))
}

#[inline(always)]
fn ends_along(line: usize, own: u64, other: u64) -> u64 {
    let (up, down) = rows(line, own, other);
    up << STEPS[line] | down >> STEPS[line]
}

/// A ray may wrap round the board, since a row ends at the edge anyway.
#[inline(always)]
fn flips_along(line: usize, square: u64, own: u64, other: u64) -> u64 {
    const RAYS: [u64; 4] = [0xfe, 0x0002_0408_1020_4080, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200];
    let (up, down) = (RAYS[line] << (square % 64), RAYS[line].reverse_bits() >> (63 - square % 64));
    let stops = !(other & PASSABLE[line]);
    let above = up & stops & (up & stops).wrapping_neg();
    let below = (1_u64 << 63).unbounded_shr((down & stops).leading_zeros());
    let if_closed = |end: u64, row: u64| if end & own != 0 { row } else { 0 };
    if_closed(above, up & above.wrapping_sub(1)) | if_closed(below, down & (below << 1).wrapping_neg())
}

/// The union over the four kinds of line. As a loop it becomes vector code, but would stop a loop around it
/// from doing so. `IN_LANE` spells it out for that case.
#[inline(always)]
fn along_all<const IN_LANE: bool>(along: impl Fn(usize) -> u64) -> u64 {
    if IN_LANE {
        return along(0) | along(1) | along(2) | along(3);
    }
    let mut sets = [0; 4];
    for (line, set) in sets.iter_mut().enumerate() {
        *set = along(line);
    }
    sets[0] | sets[1] | sets[2] | sets[3]
}

/// Where the side with `own` can play.
#[inline(always)]
pub fn playable<const IN_LANE: bool>(own: u64, other: u64) -> u64 {
    along_all::<IN_LANE>(
        #[inline(always)]
        |line| ends_along(line, own, other),
    ) & !(own | other)
}

/// What a new disc of the side with `own` on `square` turns over.
#[inline(always)]
pub fn flips<const IN_LANE: bool>(square: u64, own: u64, other: u64) -> u64 {
    along_all::<IN_LANE>(
        #[inline(always)]
        |line| flips_along(line, square, own, other),
    )
}

/// Some of the `discs` that can never be turned: along each kind of line they are at the edge, on a full
/// line, or beside another such disc.
#[inline(always)]
pub fn stable(discs: u64, empty: u64) -> u64 {
    const INNER_RANKS: u64 = 0x00ff_ffff_ffff_ff00;
    const INNER: [u64; 4] = [INNER_FILES, INNER_FILES & INNER_RANKS, INNER_RANKS, INNER_FILES & INNER_RANKS];
    let mut safe = [0; 4];
    for (line, safe) in safe.iter_mut().enumerate() {
        let (up, down) = rows(line, empty, !empty);
        *safe = !((up | down) & INNER[line]);
    }
    let mut stable = 0;
    loop {
        let held = |line: usize| safe[line] | stable << STEPS[line] | stable >> STEPS[line];
        let more = discs & held(0) & held(1) & held(2) & held(3);
        if more == stable {
            return stable;
        }
        stable = more;
    }
}
