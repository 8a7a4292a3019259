use gamebench_arena::stats::{
    EloModel, Encounter, PairCounts, Sprt, SprtRun, Verdict, expected_score, ratings,
};
use gamebench_core::Rng;

fn assert_close(found: f64, expected: f64, what: &str) {
    assert!((found - expected).abs() < 2e-6, "{what}: {found}, not {expected}");
}

/// The half points of a pair. Its opening favours one side by `bias`, which leaves the mean at `score`.
fn random_pair(rng: &mut Rng, score: f64, draws: f64, bias: f64) -> usize {
    let game = |score: f64| match rng.f64() {
        chance if chance < draws => 1,
        chance => 2 * usize::from(chance < score + draws / 2.0),
    };
    [score + bias, score - bias].map(game).into_iter().sum()
}

fn random_counts(rng: &mut Rng, pairs: u32, score: f64, draws: f64, bias: f64) -> PairCounts {
    let mut counts = PairCounts::default();
    (0..pairs).for_each(|_| counts.0[random_pair(rng, score, draws, bias)] += 1);
    counts
}

#[test]
fn figures_equal_those_of_fishtest_and_fastchess() {
    let rows: Vec<&str> = include_str!("../data/sprt.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let cells: Vec<&str> = row.split('\t').collect();
        let number = |column: usize| cells[column].parse::<f64>().unwrap();
        let counts = PairCounts([1, 2, 3, 4, 5].map(|column| number(column) as u64));
        let sprt: Sprt = format!("{},{},model={}", cells[6], cells[7], cells[8]).parse().unwrap();
        let estimate = counts.estimate().unwrap();
        let found = [
            estimate.elo.value,
            estimate.elo.margin(),
            Some(estimate.los),
            estimate.normalized_elo,
            sprt.llr(&counts),
        ];
        for (figure, column) in found.into_iter().zip(9..) {
            // The table counts an outcome that never occurred as 0.001 pairs everywhere.
            let slack = if counts.0.contains(&0) { 1e-4 } else { 2e-6 };
            assert!((figure.unwrap() - number(column)).abs() < slack, "{row}: column {column} is {figure:?}");
        }
    }
}

#[test]
fn degenerate_results_say_something_true() {
    assert_eq!(PairCounts::default().estimate(), None);
    for (counts, elo, los) in [
        ([0, 0, 100, 0, 0], "+0.0 [-12.6, +12.6]", 0.5),
        ([0, 0, 0, 0, 100], "at least +570.0", 1.0),
        ([100, 0, 0, 0, 0], "at most -570.0", 0.0),
        ([0, 0, 0, 0, 1], "at least -636.4", 0.75),
        ([0, 0, 0, 1, 0], "+190.8 [-687.5, +880.6]", 2.0 / 3.0),
    ] {
        let estimate = PairCounts(counts).estimate().unwrap();
        assert_eq!(estimate.elo.to_string(), elo);
        assert_close(estimate.los, los, elo);
        assert_eq!(estimate.normalized_elo, None);
    }
}

#[test]
fn every_small_result_has_a_wide_interval_and_a_finite_ratio() {
    for code in 1..4_u64.pow(5) {
        let counts =
            PairCounts([0, 1, 2, 3, 4].map(|place| [0, 1, 7, 5000][(code >> (2 * place)) as usize & 3]));
        let estimate = counts.estimate().unwrap();
        let [lower, upper] = estimate.score_interval;
        assert!(
            0.0 <= lower && lower <= estimate.score && estimate.score <= upper && upper <= 1.0,
            "{counts:?}"
        );
        assert!(lower < upper && (0.0..=1.0).contains(&estimate.los), "{counts:?}");
        for sprt in ["0,5", "-200,200", "-1000,1000,model=logistic"] {
            let llr = sprt.parse::<Sprt>().unwrap().llr(&counts);
            assert!(llr.is_some_and(f64::is_finite), "{counts:?} under {sprt}");
        }
    }
}

#[test]
fn intervals_cover_about_95_percent() {
    let mut rng = Rng::with_seed(1);
    for pairs in [10, 30, 100, 400] {
        for (score, draws, bias) in
            [(0.5, 0.0, 0.0), (0.55, 0.3, 0.2), (0.52, 0.0, 0.45), (0.9, 0.05, 0.0), (0.51, 0.9, 0.0)]
        {
            let covers = |_: &u32| {
                let [lower, upper] =
                    random_counts(&mut rng, pairs, score, draws, bias).estimate().unwrap().score_interval;
                lower <= score && score <= upper
            };
            let coverage = (0..1500).filter(covers).count() as f64 / 1500.0;
            println!("{pairs} pairs, score {score}, draws {draws}, bias {bias}: {coverage:.3}");
            // A few pairs have few possible outcomes, so no interval can be exact there.
            let expected = if pairs >= 100 { 0.925..0.985 } else { 0.925..1.001 };
            assert!(expected.contains(&coverage), "{pairs} pairs at {score}: {coverage}");
        }
    }
}

#[test]
fn sprt_keeps_its_error_rates() {
    let mut rng = Rng::with_seed(2);
    // Without draws or bias, a game's deviation is that of a coin.
    let normalized_score = |elo: f64| {
        let deviations = elo * 10_f64.ln() / 800.0;
        0.5 + deviations / (1.0 + deviations * deviations).sqrt() / 2.0
    };
    let logistic = Sprt { model: EloModel::Logistic, ..Sprt::new(0.0, 40.0) };
    for (sprt, score, draws, wrong) in [
        (logistic, 0.5, 0.3, Verdict::H1),
        (logistic, expected_score(40.0), 0.3, Verdict::H0),
        (Sprt::new(0.0, 60.0), 0.5, 0.0, Verdict::H1),
        (Sprt::new(0.0, 60.0), normalized_score(60.0), 0.0, Verdict::H0),
    ] {
        let errs = |_: &u32| {
            let mut run = SprtRun::new(sprt);
            while run.verdict.is_none() {
                run.add(random_pair(&mut rng, score, draws, 0.0));
            }
            run.verdict == Some(wrong)
        };
        let rate = (0..800).filter(errs).count() as f64 / 800.0;
        println!("{sprt:?}, wrongly {wrong:?}: {rate:.3}");
        assert!((0.02..0.07).contains(&rate), "{sprt:?} at {score}: {rate}");
    }
}

#[test]
fn wrong_tests_are_refused() {
    for text in
        ["5", "5,0", "0,0", "500,1500", "0,5,alpha=0", "0,5,beta=0.7", "0,nan", "0,5,model=bayes", "a,b"]
    {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
    assert_eq!("[-5, 0]".parse::<Sprt>().unwrap(), Sprt::new(-5.0, 0.0));
}

#[test]
fn two_ratings_differ_by_the_elo_of_their_match() {
    let counts = PairCounts([130, 520, 910, 440, 95]);
    let rated = ratings(2, &[Encounter { engines: [0, 1], counts }]);
    let [a, b] = [0, 1].map(|engine| rated[engine].elo.unwrap());
    assert_close(a.value.unwrap() - b.value.unwrap(), -12.443346, "the difference");
    for counts in [counts, PairCounts([1, 0, 1, 0, 0])] {
        let rating = ratings(2, &[Encounter { engines: [0, 1], counts }])[0].elo.unwrap();
        assert_close(
            2.0 * rating.margin().unwrap(),
            counts.estimate().unwrap().elo.margin().unwrap(),
            "the margin",
        );
    }
}

#[test]
fn rating_intervals_cover_about_95_percent() {
    let (mut rng, truth, mut covered) = (Rng::with_seed(3), [120.0, 30.0, -40.0, -110.0], 0);
    for _ in 0..500 {
        let encounters = [[0, 1], [0, 2], [1, 2], [2, 3]].map(|engines @ [a, b]: [usize; 2]| Encounter {
            engines,
            counts: random_counts(&mut rng, 100, expected_score(truth[a] - truth[b]), 0.2, 0.1),
        });
        let elos = ratings(4, &encounters).into_iter().map(|rating| rating.elo.unwrap());
        covered += elos
            .zip(truth)
            .filter(|&(elo, truth)| elo.lower <= Some(truth) && Some(truth) <= elo.upper)
            .count();
    }
    assert!((1860..1940).contains(&covered), "{covered} of 2000");
}

#[test]
fn engines_that_never_scored_are_rated_apart() {
    let encounter = |engines, counts| Encounter { engines, counts: PairCounts(counts) };
    let rated = ratings(3, &[encounter([0, 1], [9, 0, 0, 0, 0]), encounter([1, 2], [1, 2, 3, 2, 1])]);
    assert_eq!(
        Vec::from_iter(rated.iter().map(|rating| (rating.group, rating.elo.is_some()))),
        [(1, false), (0, true), (0, true)]
    );
}

#[test]
fn a_better_result_never_has_a_worse_bound() {
    let bounds = |counts: [u64; 5]| PairCounts(counts).estimate().unwrap().score_interval;
    let mut rng = Rng::with_seed(4);
    for pairs in [1, 3, 10, 20, 30, 50, 100, 1000].repeat(60) {
        // Mostly one outcome, which is where the methods meet.
        let (mut counts, rare) = ([0; 5], [rng.usize(..5), rng.usize(..5)]);
        (0..rng.u64(..pairs.min(45))).for_each(|_| counts[rare[rng.usize(..2)]] += 1);
        counts[rng.usize(..5)] += pairs - counts.iter().sum::<u64>();
        for worse in [None, Some(0), Some(1), Some(2), Some(3)] {
            let mut better = counts;
            match worse {
                None => better[4] += 1,
                Some(outcome) if counts[outcome] == 0 => continue,
                Some(outcome) => {
                    (better[outcome], better[outcome + 1]) = (counts[outcome] - 1, counts[outcome + 1] + 1)
                }
            }
            assert!(bounds(better)[0] > bounds(counts)[0] - 1e-6, "{counts:?} to {better:?}");
            assert!(
                worse.is_none() || bounds(better)[1] > bounds(counts)[1] - 1e-6,
                "{counts:?} to {better:?}"
            );
        }
    }
}

#[test]
fn more_wins_neither_widen_a_rating_nor_weaken_its_bound() {
    let encounter = |engines, counts| Encounter { engines, counts: PairCounts(counts) };
    let rest = [
        encounter([1, 2], [20, 0, 27, 0, 3]),
        encounter([1, 3], [45, 0, 5, 0, 0]),
        encounter([2, 3], [42, 0, 8, 0, 0]),
    ];
    let rating = |own: &[Encounter]| ratings(4, &[own, &rest].concat())[0].elo.unwrap();
    let close = encounter([0, 3], [0, 0, 2, 0, 48]);
    let without = rating(&[close]);
    let with = rating(&[close, encounter([0, 1], [0, 0, 0, 0, 50]), encounter([0, 2], [0, 0, 0, 0, 50])]);
    assert!(with.lower >= without.lower && with.margin() < without.margin().map(|margin| margin + 0.01));

    let bounds = (1..40).rev().map(|split| rating(&[encounter([0, 3], [0, 0, split, 0, 50 - split])]).lower);
    assert!(bounds.is_sorted());
}

#[test]
fn engines_that_only_sweeps_join_have_finite_ratings() {
    let circle =
        [[0, 1], [1, 2], [2, 0]].map(|engines| Encounter { engines, counts: PairCounts([0, 0, 0, 0, 20]) });
    for rating in ratings(3, &circle) {
        assert!((30.0..200.0).contains(&rating.elo.unwrap().margin().unwrap()), "{rating:?}");
    }
}
