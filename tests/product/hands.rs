//! Cards, symbols and fresh rolls, each beside a twin that lists every way.

use proptest::prelude::*;

use crate::support::*;

/// Every order in which `count` of the cards can come.
fn deals(cards: &[i64], count: usize) -> Vec<Vec<i64>> {
    let with_first = |place: usize| {
        let rest = [&cards[..place], &cards[place + 1..]].concat();
        deals(&rest, count - 1).into_iter().map(move |deal| [vec![cards[place]], deal].concat())
    };
    if count == 0 { vec![Vec::new()] } else { (0..cards.len()).flat_map(with_first).collect() }
}

fn mean(all: &[Vec<i64>], value: impl Fn(&[i64]) -> i64) -> f64 {
    all.iter().map(|one| value(one) as f64).sum::<f64>() / all.len() as f64
}

fn listed(cards: &[i64]) -> String {
    format!("d{{{}}}", Vec::from_iter(cards.iter().map(i64::to_string)).join(","))
}

/// The exact engine must give each mean, and the simulation must come near it.
fn check(rules: &str, expected: &[(&str, f64)]) {
    let desk = Desk::with(format!("system = 'custom'\n{rules}"));
    desk.attempt("run s.toml --trials 4000 --format csv").with_status(0);
    desk.attempt("explain s.toml").with_status(0);
    let rows = desk.rows("results.csv");
    for &(measure, mean) in expected {
        let row = row_with(&rows, &[("measure", measure)]);
        assert!((number(row, "exact") - mean).abs() < 1e-9, "{measure} is not {mean}: {row:?} in {rules}");
        assert!((number(row, "estimate") - mean).abs() < 0.5, "{row:?} in {rules}");
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_hand_agrees_with_every_deal(cards in prop::collection::vec(-2i64..4, 4..7), count in 0usize..5, place in 0usize..5) {
        let all = deals(&cards, count);
        let nth = |hand: &[i64]| {
            let mut sorted = hand.to_vec();
            sorted.sort_by(|a, b| b.cmp(a));
            place.checked_sub(1).and_then(|index| sorted.get(index).copied()).unwrap_or(0)
        };
        let squares = |hand: &[i64]| hand.iter().map(|card| card * card).sum::<i64>();
        check(
            &format!("rules.roll.hand = 'draw({count}, {})'\nrules.tally = {{ a = 'nth(hand, {place})', b = 'sum(hand * hand)', c = 'hand * count(hand > 0) / 2' }}", listed(&cards)),
            &[
                ("a", mean(&all, nth)),
                ("b", mean(&all, squares)),
                ("c", mean(&all, |hand| (hand.iter().sum::<i64>() * hand.iter().filter(|card| **card > 0).count() as i64).div_euclid(2))),
            ],
        );
    }

    #[test]
    fn a_deck_stays_drawn_within_a_try_and_after_it(cards in prop::collection::vec(0i64..3, 4..7)) {
        let all = deals(&cards, 4);
        check(
            &format!(
                "spell.casts = 2\n[rules]\ndeck.pack = '{}'\nstart.product = 1\nroll.first = 'draw(1, pack)'\nroll.pair = 'first * draw(1, pack)'\nafter.product = 'product * (1 + pair) / 2 + 1'",
                listed(&cards)
            ),
            &[("product", mean(&all, |deal| deal.chunks(2).fold(1, |product, pair| product * (1 + pair[0] * pair[1]) / 2 + 1)))],
        );
    }

    #[test]
    fn again_rolls_afresh_all_that_a_roll_reads(sides in 2i64..5, least in 1i64..4) {
        let rolls = Vec::from_iter((0..sides.pow(4)).map(|roll| Vec::from_iter((0..4).map(|die| roll / sides.pow(die) % sides + 1))));
        let blow = |dice: &[i64]| if dice[0] == dice[1] { dice[0] + dice[1] } else { dice.iter().filter(|die| **die >= least).count() as i64 };
        let (one, other) = (|roll: &[i64]| blow(&roll[..2]), |roll: &[i64]| blow(&roll[2..]));
        check(
            &format!(
                "[rules]\nroll = {{ p = '2d{sides}', hits = 'count(p >= {least})', blow = 'if(matches(p) == 2, p, hits)', best = 'max(blow, again(blow))' }}\n\
                 tally = {{ a = 'best', b = 'lowest(each(2, again(blow)))', c = 'again(best)' }}"
            ),
            &[
                ("a", mean(&rolls, |roll| one(roll).max(other(roll)))),
                ("b", mean(&rolls, |roll| one(roll).min(other(roll)))),
                ("c", mean(&rolls, |roll| one(roll).max(other(roll)))),
            ],
        );
    }
}

#[test]
fn a_story_shows_the_cards_and_takes_only_those_that_are_left() {
    let desk = Desk::with(
        "system = 'custom'\nspell.casts = 2\nrules = { deck.bag = 'd{1, 2:2, 5}', tally.total = 'draw(2, bag)' }",
    );
    let story = desk.run("explain s.toml --rolls '[5,2],[1,2]'");
    assert_has(&story, &["a draw of 2 from 4 cards shows 5 and 2", "from 2 cards shows 1 and 2", "total = 10"]);
    assert!(!story.contains("\nbag is"), "{story}");
    assert_has(&desk.refusal("explain s.toml --rolls '[5,2],[5,2]'"), &["has the face 5"]);
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (rules, words) in [
        ("tally.a = 'draw(7, d6)'", "fewer than 7 cards"),
        ("tally.a = 'draw(1, 2d6)'", "one plain die"),
        ("tally.a = 'reroll(draw(2, d6) < 3)'", "cannot be rerolled"),
        ("deck.bag = 'd6', tally.a = 'if(d2 == 1, draw(1, bag), 0)'", "draw(if(test, 1, 0), bag)"),
        ("deck.bag = 'd6', tally.a = 'draw(7, bag)'", "fewer than 7 cards"),
        ("deck.bag = 'd6', roll = { c = 'draw(1, bag)', b = 'c + 1' }, tally.a = 'again(b)'", "cannot repeat"),
        ("tally.a = 'again(d6)'", "the name of an earlier roll"),
    ] {
        assert_has(&Desk::with(format!("system = 'custom'\nrules = {{ {rules} }}")).refusal("run s.toml"), &[words]);
    }
}
