use gamebench_core::cpu::Cpu;
use gamebench_core::host::PlaneModel;
use gamebench_core::rules::{Layout, Symmetry};
use gamebench_core::{Player, Rng, dispatch};

use super::Network;
use super::evaluator::{Evaluator, SCALE};
use super::examples::push_features;
use super::fitting::random_file;
use super::geometry::{Geometry, pass_turn};
use super::gradient::{RATING_WEIGHT, Scratch, learn};
use super::weights::Weights;
use crate::train::{Example, Loss};
use crate::{NetworkError, NetworkFile};

/// With a change of sides, without one, without a local layer, a strip with hints, and holes over several words.
fn layouts() -> [Layout; 5] {
    let turned = [Symmetry::FLIP_Y.then(Symmetry::SWAP_PLAYERS)];
    [
        Layout::new(5, 6, 2).with_shared(1).with_flags(2).with_hints(2).symmetric(&turned),
        Layout::new(7, 6, 1),
        Layout::new(6, 1, 3).symmetric(&turned),
        Layout::new(7, 1, 1).with_hints(1),
        Layout::new(13, 13, 1).numbered(|x, y| (x != y).then_some(16 * y + x)),
    ]
}

/// An untrained network rates all moves alike, so every weight gets some noise.
fn noisy(layout: &Layout, rng: &mut Rng) -> NetworkFile {
    let mut file = random_file(&Geometry::new(layout.clone()).unwrap(), rng);
    file.tensors
        .values_mut()
        .flat_map(|tensor| &mut tensor.values)
        .for_each(|it| *it += 0.1 * (rng.f32() - 0.5));
    file
}

fn changed(layout: &Layout, position: &[u64], bits: usize, rng: &mut Rng) -> Vec<u64> {
    let (mut position, last) = (position.to_vec(), 64 * (layout.words() - 1));
    let places = Vec::from_iter(
        layout.features().map(|(place, _)| place).chain(last + 2..last + 2 + 2 * layout.flags()),
    );
    for place in (0..bits).map(|_| places[rng.usize(..places.len())]).chain([last]) {
        position[place / 64] ^= 1 << (place % 64);
    }
    position
}

/// Hints that follow from the position.
fn hints(layout: &Layout, position: &[u64]) -> Vec<u64> {
    let (layout, mut rng) =
        (layout.of_hints(), Rng::with_seed(position.iter().fold(0, |all, word| all ^ word)));
    let mut hints = vec![0; layout.words()];
    layout
        .features()
        .filter(|_| rng.u8(..4) == 0)
        .for_each(|(place, _)| hints[place / 64] |= 1 << (place % 64));
    hints
}

fn answers(evaluator: &mut Evaluator, position: &[u64], children: &[u64]) -> (i32, Vec<i16>) {
    let (mut ratings, hints) = (Vec::new(), hints(&evaluator.layout(), position));
    evaluator.rate_moves(position, &hints, children, &mut ratings);
    (evaluator.value(position, &hints), ratings)
}

#[test]
fn updates_equal_a_fresh_start_on_every_instruction_set() {
    for layout in layouts() {
        let mut rng = Rng::with_seed(1);
        let network = Network::new(&noisy(&layout, &mut rng), layout.clone()).unwrap();
        let mut evaluators =
            Vec::from_iter(Cpu::available().map(|cpu| Evaluator::new(network.0.clone(), cpu)));
        let mut position = vec![0; layout.words()];
        for bits in 0..60 {
            position = changed(&layout, &position, bits % 9, &mut rng);
            let children = [1, 2, 5].map(|bits| changed(&layout, &position, bits, &mut rng)).concat();
            let fresh = answers(&mut network.evaluator(), &position, &children);
            evaluators.iter_mut().for_each(|it| assert_eq!(answers(it, &position, &children), fresh));
        }
    }
}

/// A position with two moves, of which the first is the best, and the example that it makes.
fn example(geometry: &Geometry, rng: &mut Rng) -> (Vec<u64>, Vec<u64>, Example) {
    let (layout, empty) = (&geometry.planes.layout, vec![0; geometry.planes.layout.words()]);
    let (position, mut passed) = (changed(layout, &empty, 20, rng), empty.clone());
    let mut numbers = vec![(geometry.sets - 1) as u16];
    push_features(&mut numbers, &geometry.planes, Player::Second, &position);
    push_features(&mut numbers, &geometry.hints, Player::Second, &hints(layout, &position));
    pass_turn(&position, &mut passed);
    let children = [2, 3].map(|bits| changed(layout, &position, bits, rng));
    for (child, share) in children.iter().zip([u16::MAX, 0]) {
        let mut changes = Vec::new();
        geometry.planes.differences(Player::Second, &passed, child, |it, is_set| {
            changes.push(2 * it as u16 + u16::from(is_set))
        });
        numbers.extend([share, 0, changes.len() as u16].into_iter().chain(changes));
    }
    (position, children.concat(), Example { numbers: numbers.into(), target: 0.0 })
}

/// The chance of winning, the loss on the moves, and the gradient.
fn fitted(geometry: &Geometry, weights: &[Weights<f32>], example: &Example) -> (f64, f64, Vec<Weights<f32>>) {
    let (mut gradients, mut loss) = (weights.to_vec(), Loss::default());
    gradients.iter_mut().flat_map(Weights::tensors).for_each(|tensor| tensor.fill(0.0));
    let identity = [&geometry.planes, &geometry.hints].map(|input| input.images(Symmetry::IDENTITY));
    let mut scratch = Scratch::new(geometry);
    dispatch!(Cpu::Portable, up to gamebench_core::cpu::Widest::Portable, isa => {
        let simd = gamebench_core::cpu::Isa::simd(isa);
        learn(simd, (geometry, &identity), (weights, &mut gradients), example, &mut scratch, &mut loss);
    });
    (loss.value.get().sqrt(), loss.rating.get(), gradients)
}

#[test]
fn the_integers_say_what_was_fitted() {
    for layout in layouts() {
        let (mut rng, geometry) = (Rng::with_seed(2), Geometry::new(layout.clone()).unwrap());
        let (file, (position, children, example)) = (noisy(&layout, &mut rng), example(&geometry, &mut rng));
        let (chance, rating_loss, _) =
            fitted(&geometry, &Weights::read(&file, &geometry, |it| it).unwrap(), &example);
        let (value, ratings) =
            answers(&mut Network::new(&file, layout).unwrap().evaluator(), &position, &children);
        let logistic = |value: i32| 1.0 / (1.0 + (-f64::from(value) / f64::from(SCALE)).exp());
        assert!((logistic(-value) - chance).abs() < 0.005, "{value} {chance}");
        assert!((logistic((ratings[0] - ratings[1]).into()) - (-rating_loss).exp()).abs() < 0.005);
    }
}

#[test]
fn the_gradient_is_the_slope_of_the_loss() {
    const STEP: f32 = 1e-3;
    let [layout, ..] = layouts();
    let (mut rng, geometry) = (Rng::with_seed(3), Geometry::new(layout.clone()).unwrap());
    let weights = Weights::read(&noisy(&layout, &mut rng), &geometry, |it| it).unwrap();
    let (_, _, example) = example(&geometry, &mut rng);
    for (tensor, gradient) in fitted(&geometry, &weights, &example).2[0].tensors().into_iter().enumerate() {
        let steepest =
            (0..gradient.len()).max_by(|&a, &b| gradient[a].abs().total_cmp(&gradient[b].abs())).unwrap();
        let [lower, higher] = [-STEP, STEP].map(|step| {
            let mut weights = weights.clone();
            weights[0].tensors()[tensor][steepest] += step;
            let (chance, rating_loss, _) = fitted(&geometry, &weights, &example);
            f64::from(RATING_WEIGHT) * rating_loss - (1.0 - chance).ln()
        });
        let (slope, gradient) = ((higher - lower) as f32 / (2.0 * STEP), gradient[steepest]);
        assert!(
            gradient != 0.0 && (slope - gradient).abs() < 0.003 + 0.05 * gradient.abs(),
            "{tensor}: {slope} {gradient}"
        );
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_cause() {
    let [layout, other, ..] = layouts();
    let file = NetworkFile { game: "hex:size=5".into(), ..noisy(&layout, &mut Rng::with_seed(4)) };
    let bytes = file.to_bytes().unwrap();
    assert_eq!(NetworkFile::from_bytes(&bytes).as_ref(), Ok(&file));
    let open =
        |bytes: &[u8], game, layout: &Layout| Network::from_bytes(bytes, game, layout.clone()).map(drop);
    assert_eq!((open(&bytes, "hex", &layout), open(&bytes, "hex:size=5", &layout)), (Ok(()), Ok(())));
    for (game, layout) in [("go", &layout), ("hex:size=7", &layout), ("hex", &other)] {
        assert!(matches!(open(&bytes, game, layout), Err(NetworkError::OtherGame { .. })));
    }
    let edited = |edit: fn(&mut NetworkFile)| {
        let mut file = file.clone();
        edit(&mut file);
        file.to_bytes().unwrap()
    };
    let (mut flipped, mut later) = (bytes.clone(), bytes.clone());
    flipped[bytes.len() - 4] ^= 1;
    let version = bytes.windows(10).position(|text| text == br#"version\":"#).unwrap();
    later[version + 10] = b'7';
    for (bytes, cause) in [
        (flipped, "crc32"),
        (later, "version 7"),
        (bytes[..bytes.len() / 2].to_vec(), "damaged"),
        (Vec::new(), "not a network"),
        (edited(|file| drop(file.tensors.remove("0.hidden.bias"))), "tensor 0.hidden.bias of shape [32]"),
        (edited(|file| file.tensors.values_mut().for_each(|it| it.values[0] = f32::NAN)), "finite"),
        (edited(|file| file.tensors.values_mut().for_each(|it| it.values[0] = 9.0)), "beyond"),
    ] {
        let message = open(&bytes, "hex", &layout).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn no_damage_to_a_file_makes_it_panic() {
    let (mut rng, layout) = (Rng::with_seed(5), Layout::new(3, 3, 1).with_hints(1));
    let mut bytes = noisy(&layout, &mut rng).to_bytes().unwrap();
    // Without its checksum, wrong weights get as far as they can.
    let checksum = bytes.windows(5).position(|text| text == b"crc32").unwrap();
    bytes[checksum] = b'x';
    let (position, mut opened) = (changed(&layout, &[0; 3], 4, &mut rng), 0);
    for _ in 0..300 {
        let (mut damaged, reach) = (bytes.clone(), if rng.bool() { 2_000 } else { bytes.len() });
        for _ in 0..rng.u8(1..4) {
            damaged[rng.usize(..reach)] = if rng.bool() { rng.u8(b'0'..=b'9') } else { rng.u8(..) };
        }
        if let Ok(network) = Network::from_bytes(&damaged, "", layout.clone()) {
            opened += answers(&mut network.evaluator(), &position, &position).1.len();
        }
    }
    assert!((20..280).contains(&opened), "{opened}");
}
