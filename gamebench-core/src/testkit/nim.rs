//! The game of the examples.

/// Defines the game `Nim`, with the given items added to its `impl Board`.
#[doc(hidden)]
#[macro_export]
macro_rules! define_nim {
    ($($hooks:tt)*) => {
        use $crate::{Board, MoveList, Player};

        /// A tiny game to try things on: the players take one to three stones in turn, and whoever takes
        /// the last wins.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Nim {
            /// The stones left.
            pub stones: u8,
            /// The side to move.
            pub next: Player,
        }

        impl Nim {
            /// `First` is to take from `stones`.
            pub fn new(stones: u8) -> Self {
                Self { stones, next: Player::First }
            }
        }

        impl Board for Nim {
            type Move = u8;

            fn next_player(&self) -> Player {
                self.next
            }
            fn valid_moves(&self) -> MoveList<u8> {
                (1..=self.stones.min(3)).collect()
            }
            fn do_move(&mut self, taken: u8) {
                *self = Self { stones: self.stones - taken, next: self.next.opponent() };
            }
            fn undo_move(&mut self, taken: u8) {
                *self = Self { stones: self.stones + taken, next: self.next.opponent() };
            }
            fn winner(&self) -> Option<Player> {
                self.is_end_position().then(|| self.next.opponent())
            }
            fn is_end_position(&self) -> bool {
                self.stones == 0
            }
            $($hooks)*
        }
    };
}

/// Runs the test kit on `Nim` with the given hooks, so that each hook's example is checked.
#[doc(hidden)]
#[macro_export]
macro_rules! nim_with {
    ($($hooks:tt)*) => {
        use $crate::{Key, Rng, Tactics, Value};
        $crate::define_nim! { $($hooks)* }
        $crate::testkit::TestKit::for_board(Nim::new(12)).positions(100).assert();
    };
}

define_nim! {}
