//! The code of docs/your-own-game.md.

#[expect(dead_code, reason = "its main")]
mod domineering;

#[test]
fn every_listing_is_compiled() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let source = words(include_str!("domineering.rs"));
    let listings: Vec<_> =
        include_str!("../../../docs/your-own-game.md").split("```rust\n").skip(1).collect();
    assert!(listings.len() >= 5);
    for listing in listings {
        let listing = listing.split("```").next().unwrap();
        // A block that the guide leaves open for later additions has its brace further on.
        assert!(source.contains(words(listing).trim_end_matches('}')), "not in domineering.rs:{listing}");
    }
}
