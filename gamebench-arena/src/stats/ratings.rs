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
    /// The standard error of the score.
    error: f64,
}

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
    // Taken from the interval, the error is sound for short and one-sided encounters too. A wide interval
    // is wider still on the Elo scale, which is that of the ratings.
    let (score, [lower, upper]) = (estimate.score, estimate.score_interval);
    let by_elo = estimate.elo.margin().map_or(0.0, |margin| margin / ELO_SCALE * score * (1.0 - score));
    Some(Link {
        engines,
        pairs: counts.total() as f64,
        score,
        error: by_elo.max((upper - lower) / 2.0) / Z95,
    })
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
    // The sandwich estimator: it takes each encounter's measured variance, so draws and pairing count.
    let sensitivity = inverse(derivatives(&strengths, links).1);
    let rate = |(strength, row): (&f64, &Vec<f64>)| {
        let spread = |link: &Link| (row[link.engines[0]] - row[link.engines[1]]) * link.pairs * link.error;
        let margin = Z95 * links.iter().map(|link| spread(link).powi(2)).sum::<f64>().sqrt();
        let elo = |offset: f64| Some(ELO_SCALE * (strength + offset));
        Elo { value: elo(0.0), lower: elo(-margin), upper: elo(margin) }
    };
    strengths.iter().zip(&sensitivity).map(rate).collect()
}

/// The log likelihood's gradient and negated Hessian. A 1 added everywhere pins the mean at zero.
fn derivatives(strengths: &[f64], links: &[Link]) -> (Vec<f64>, Matrix) {
    let mut gradient = vec![0.0; strengths.len()];
    let mut information = vec![vec![1.0; strengths.len()]; strengths.len()];
    for &Link { engines: [a, b], pairs, score, .. } in links {
        let expected = logistic(strengths[a] - strengths[b]);
        for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
            gradient[own] += sign * pairs * (score - expected);
            information[own][own] += pairs * expected * (1.0 - expected);
            information[own][other] -= pairs * expected * (1.0 - expected);
        }
    }
    (gradient, information)
}
