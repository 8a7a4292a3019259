//! GAME and ENGINE strings, and move lists.

use gamebench_core::MoveError;
use gamebench_core::host::Spec;
use gamebench_core::rules::split_moves;
use proptest::prelude::*;

#[test]
fn a_spec_is_read_in_any_case_and_with_quotes() {
    let spec: Spec = r#" GTP: Cmd="gnugo --a=1,2" , name = x,"#.parse().unwrap();
    assert_eq!(spec.name, "gtp");
    assert_eq!(spec.options.iter().collect::<Vec<_>>(), [("cmd", "gnugo --a=1,2"), ("name", "x")]);
    for wrong in ["a:b", "a:b=1,b=2", "a:b=\"1"] {
        assert!(wrong.parse::<Spec>().is_err(), "{wrong}");
    }
}

#[test]
fn move_lists_are_read_as_people_paste_them() {
    for text in [
        "a1,b2,c3",
        "\u{feff}a1\r\nb2\r\nc3,\r\n",
        "1. a1 b2 2. c3 1-0",
        "1.a1 1...b2 2.c3 *",
        "\"a1\";b2\tc3",
    ] {
        assert_eq!(split_moves(text, false).unwrap(), ["a1", "b2", "c3"], "{text}");
    }
    assert_eq!(split_moves("2-1 1-0", false).unwrap(), ["2-1", "1-0"]);
    assert!(split_moves(" START ", true).unwrap().is_empty());
    assert_eq!(split_moves("445", true).unwrap(), ["4", "4", "5"]);
    assert_eq!(split_moves("4453 2", true).unwrap_err().cause, MoveError::Ambiguous);
}

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn any_spec_that_reads_survives_writing(text in r#"[aB:=,=" é]{0,14}"#) {
        if let Ok(spec) = text.parse::<Spec>() {
            prop_assert_eq!(spec.to_string().parse::<Spec>(), Ok(spec));
        }
    }

    #[test]
    fn no_list_yields_an_empty_move(text in r#"[10a.)*½\-, \n"]{0,14}"#, one_character: bool) {
        prop_assert!(split_moves(&text, one_character).unwrap_or_default().iter().all(|word| !word.is_empty()));
    }
}
