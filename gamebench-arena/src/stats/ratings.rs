//! Ratings for a pool of engines, by maximum likelihood in the Bradley-Terry model.

use serde::Serialize;

use super::{ELO_SCALE, Elo, PairCounts, Z95, logistic};
use crate::linear::{Matrix, inverse, solve};

/// The pairs between two engines of a pool.
#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    /// The engines, by their place in the pool.
    pub engines: [usize; 2],
    /// The pairs, for the first of them.
    pub counts: PairCounts,
}

/// An engine's place in a pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rating {
    /// Its group, from 0. Engines share a group if each took points from the other, directly or
    /// through others. No finite rating relates two groups; one that beat another comes before it.
    pub group: usize,
    /// Its lead over the mean of its group, unless it is alone there.
    pub elo: Option<Elo>,
}

/// An encounter within one group.
struct Link {
    engines: [usize; 2],
    pairs: f64,
    score: f64,
    /// How far its own interval reaches below and above its Elo, unless one side won every game.
    margins: Option<[f64; 2]>,
}

/// What an encounter with no finite Elo weighs in an interval. It counts only where no other joins two engines.
const ONE_SIDED_WEIGHT: f64 = 1e-7;

/// Rates a pool of `size` engines. Encounters that name an engine outside it are left out.
pub fn ratings(size: usize, encounters: &[Encounter]) -> Vec<Rating> {
    let links: Vec<Link> = encounters.iter().filter_map(|encounter| link(encounter, size)).collect();
    let mut ratings = vec![Rating { group: 0, elo: None }; size];
    for (group, members) in groups(size, &links).into_iter().enumerate() {
        let place = |engine| members.iter().position(|&member| member == engine);
        let inside =
            |link: &Link| Some(Link { engines: [place(link.engines[0])?, place(link.engines[1])?], ..*link });
        let fitted =
            (members.len() > 1).then(|| fit(members.len(), &Vec::from_iter(links.iter().filter_map(inside))));
        for (index, &engine) in members.iter().enumerate() {
            ratings[engine] = Rating { group, elo: fitted.as_ref().map(|elos| elos[index]) };
        }
    }
    ratings
}

fn link(&Encounter { engines, counts }: &Encounter, size: usize) -> Option<Link> {
    let estimate = counts.estimate().filter(|_| engines.iter().all(|&engine| engine < size))?;
    let Elo { value, lower, upper } = estimate.elo;
    let margins = || Some([value? - lower?, upper? - value?]);
    Some(Link { engines, pairs: counts.total() as f64, score: estimate.score, margins: margins() })
}

fn groups(size: usize, links: &[Link]) -> Vec<Vec<usize>> {
    let mut scored_on: Vec<Vec<bool>> = (0..size).map(|a| (0..size).map(|b| a == b).collect()).collect();
    for &Link { engines: [a, b], score, .. } in links {
        scored_on[a][b] |= score > 0.0;
        scored_on[b][a] |= score < 1.0;
    }
    for via in 0..size {
        let onward = scored_on[via].clone();
        for row in scored_on.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(reached, onward)| *reached |= onward);
        }
    }
    let group_of = |a: usize| Vec::from_iter((0..size).filter(|&b| scored_on[a][b] && scored_on[b][a]));
    let mut groups: Vec<_> =
        (0..size).filter_map(|a| Some(group_of(a)).filter(|group| group[0] == a)).collect();
    groups.sort_by_key(|group| scored_on[group[0]].iter().filter(|&&reached| !reached).count());
    groups
}

fn fit(size: usize, links: &[Link]) -> Vec<Elo> {
    let mut strengths = vec![0.0; size];
    for _ in 0..200 {
        let (gradient, information) = derivatives(&strengths, links);
        let step = solve(information, &gradient);
        let length = step.iter().fold(0.0, |length: f64, step| length.max(step.abs()));
        // Newton's method overshoots far from the maximum.
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / length.max(1.0));
        if length < 1e-10 {
            break;
        }
    }
    let rate = |(strength, [below, above]): (&f64, [f64; 2])| {
        let value = ELO_SCALE * strength;
        Elo { value: Some(value), lower: Some(value - below), upper: Some(value + above) }
    };
    strengths.iter().zip(margins(&strengths, links)).map(rate).collect()
}

/// How far each rating's interval reaches below and above it.
///
/// To first order a rating is a weighted sum of the encounters' Elo differences. Their own margins carry
/// over side by side, so draws and pairing count, and a lopsided result has a lopsided interval.
fn margins(strengths: &[f64], links: &[Link]) -> Vec<[f64; 2]> {
    let weighed = |link: &Link| match link.margins {
        Some(margins) => (link.pairs * link.score * (1.0 - link.score), margins),
        None => {
            let information = link.information(strengths).max(ONE_SIDED_WEIGHT);
            (ONE_SIDED_WEIGHT * information.max(1.0), [Z95 * ELO_SCALE / information.sqrt(); 2])
        }
    };
    let (weights, margins): (Vec<f64>, Vec<[f64; 2]>) = links.iter().map(weighed).unzip();
    let of_engine = |row: &Vec<f64>| {
        let mut squares = [0.0; 2];
        for ((link, weight), margins) in links.iter().zip(&weights).zip(&margins) {
            let share = weight * (row[link.engines[0]] - row[link.engines[1]]);
            for (side, margin) in margins.iter().enumerate() {
                squares[side ^ usize::from(share < 0.0)] += (share * margin).powi(2);
            }
        }
        squares.map(f64::sqrt)
    };
    inverse(laplacian(strengths.len(), links, weights.iter().copied())).iter().map(of_engine).collect()
}

impl Link {
    fn expected(&self, strengths: &[f64]) -> f64 {
        logistic(strengths[self.engines[0]] - strengths[self.engines[1]])
    }

    fn information(&self, strengths: &[f64]) -> f64 {
        self.pairs * self.expected(strengths) * (1.0 - self.expected(strengths))
    }
}

/// The log likelihood's gradient and negated Hessian.
fn derivatives(strengths: &[f64], links: &[Link]) -> (Vec<f64>, Matrix) {
    let mut gradient = vec![0.0; strengths.len()];
    for link in links {
        let surplus = link.pairs * (link.score - link.expected(strengths));
        gradient[link.engines[0]] += surplus;
        gradient[link.engines[1]] -= surplus;
    }
    (gradient, laplacian(strengths.len(), links, links.iter().map(|link| link.information(strengths))))
}

/// The Laplacian of the graph of `links`. A 1 added everywhere pins the mean rating at zero.
fn laplacian(size: usize, links: &[Link], weights: impl Iterator<Item = f64>) -> Matrix {
    let mut matrix = vec![vec![1.0; size]; size];
    for (&Link { engines: [a, b], .. }, weight) in links.iter().zip(weights) {
        for (own, other) in [(a, b), (b, a)] {
            matrix[own][own] += weight;
            matrix[own][other] -= weight;
        }
    }
    matrix
}
