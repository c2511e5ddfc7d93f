//! Notation on which rollers differ, or which is written in another way here.

use std::sync::LazyLock;

use super::habit::{Found, Habit, Meaning};
use crate::dice::Comparison;

pub static HABITS: LazyLock<Vec<Habit>> =
    LazyLock::new(|| [in_words(), modifiers(), signs()].into_iter().flatten().collect());

fn in_words() -> Vec<Habit> {
    vec![
        Habit::new(
            r"1?d20(?<bonus>(?:\s*[-+]\s*\w+)*?)\s*(?:with\s+)?(?<way>disadvantage|advantage|disadv|adv|dis)\b",
            |found| {
                if found.get("bonus").to_ascii_lowercase().contains("d20") {
                    return Vec::new();
                }
                let is_worse = found.get("way").to_ascii_lowercase().starts_with("dis");
                found.only(if is_worse { "2d20kl1$bonus" } else { "2d20kh1$bonus" })
            },
        ),
        Habit::new(
            r"{dice},?\s*(?<act>keep|drop)\s*(?:the\s+)?(?<end>highest|high|best|lowest|low|worst)?\s*(?<kept>\d*)",
            |found| {
                // "Drop 1s" names a face, and not a number of dice.
                if found.after.starts_with(char::is_alphabetic) {
                    return Vec::new();
                }
                let keeps = found.get("act").eq_ignore_ascii_case("keep");
                let is_high =
                    found.get("end").starts_with(['h', 'H', 'b', 'B']) || (keeps && found.get("end").is_empty());
                found.only(&format!(
                    "${{dice}}{}{}$kept",
                    if keeps { "k" } else { "d" },
                    if is_high { "h" } else { "l" }
                ))
            },
        ),
        Habit::new(r"(?<end>highest|best|lowest|worst)\s+(?<kept>\d*)\s*of\s+{dice}", |found| {
            let is_high = found.get("end").starts_with(['h', 'H', 'b', 'B']);
            found.only(if is_high { "${dice}kh$kept" } else { "${dice}kl$kept" })
        }),
        Habit::new(r"(?<count>\d+)\s+d\s*(?<sides>\d+|%|f\b)", |found| found.only("${count}d$sides")),
        Habit::new(r"(?<count>\d*)d\s+(?<sides>\d+|%)", |found| found.only("${count}d$sides")),
        Habit::new(r"{dice}\s+(?<modifier>(?:[kd][hl]?|r[or]?|cs)[<>=]*\d|!)", |found| found.only("$dice$modifier")),
    ]
}

fn modifiers() -> Vec<Habit> {
    vec![
        Habit::new(r"{dice}r(?<sign>[<>=]*)(?<face>\d*)(?<next>[^or]|$)", rerolls),
        Habit::new(r"{dice}{reroll}(?:cs)?(?<sign>[<>=]+)(?<face>\d+)d?f(?<bad_sign>[<>=]*)(?<bad>\d+)\b", failures),
        Habit::new(r"{dice}{reroll}{explosion}cf(?<test>[<>=]*\d+)\b", |found| {
            vec![
                found.meaning("the dice that fail", "$dice$reroll${explosion}cs$test"),
                found.meaning("the plain roll", "$dice$reroll$explosion"),
            ]
        }),
        Habit::new(r"\{\s*{dice}{reroll}(?<bang>!{0,2})\s*\}\s*(?<sign>[<>]=?|=)\s*(?<face>\d+)\b", |found| {
            let mut readings = readings_of(found.get("sign"), found.number("face").unwrap_or(0));
            let (test, faces) = readings.pop().expect("every sign has a reading");
            let explosion = if found.get("bang") == "!" { "e" } else { "${bang}" };
            let words = format!("how many dice show {faces}, as in Roll20");
            vec![found.meaning(&words, &format!("$dice${{reroll}}{explosion}cs{test}"))]
        }),
        Habit::new(r"\{\s*(?<inner>{dice}{reroll}{explosion})\s*\}", |found| found.only("$inner")),
        Habit::new(r"{dice}{reroll}{explosion}\s*t(?<face>\d+)\b", |found| {
            vec![found.meaning("how many dice show $face or more", "$dice$reroll${explosion}cs>=$face")]
        }),
        Habit::new(r"{dice}{reroll}xo\b", |found| vec![found.meaning("dice that explode once", "$dice$reroll!o")]),
        Habit::new(r"{dice}{reroll}x(?<factor>\d+d\d|d(?:100|20|12|10|[468])\b|\()", |found| {
            vec![found.meaning("one total times the other", "$dice$reroll*$factor")]
        }),
        // In Foundry, the 2 of `3d6x2>4` is the most explosions.
        Habit::new(r"{dice}{reroll}x(?<face>\d+)\b", |found| {
            if is_a_test(found.after) {
                return Vec::new();
            }
            let mut meanings = vec![found.meaning("$face times the total", "$dice$reroll*$face")];
            if found.number("face") <= found.number("sides") {
                meanings.push(found.meaning("dice that explode on $face", "$dice${reroll}e$face"));
            }
            meanings
        }),
        Habit::new(r"{dice}{reroll}x(?<test>(?:[<>=]+\d+)?)", |found| {
            if is_a_test(found.after.trim_start_matches(|c: char| c.is_ascii_digit())) {
                return Vec::new();
            }
            vec![found.meaning("exploding dice", "$dice${reroll}e$test")]
        }),
        Habit::new(r"{dice}{reroll}!!?(?<face>\d+)", |found| {
            vec![found.meaning("dice that explode on $face", "$dice${reroll}e$face")]
        }),
        Habit::new(r"{dice}!p\b", |found| {
            // In Roll20, a test here says which faces explode.
            let Some(top) = found.number("sides").filter(|_| !is_a_test(found.after)) else { return Vec::new() };
            let die = format!("if(d$sides == {top}, {top} + d{{0..{}}}e, d{})", top - 1, top - 1);
            vec![found.meaning("penetrating dice", &format!("each({}, {die})", found.count()))]
        }),
        Habit::new(r"{dice}(?:\s*-\s*|d)(?<end>[lh])\b", |found| match found.get("end") {
            "l" | "L" => vec![found.meaning("all but the lowest die", "${dice}dl1")],
            _ => vec![found.meaning("all but the highest die", "${dice}dh1")],
        }),
        Habit::new(r"{dice}(?<end>[bhwl])(?<kept>\d+)\b", |found| match found.get("end") {
            "b" | "B" | "h" | "H" => vec![
                found.meaning("the highest $kept", "${dice}kh$kept"),
                found.meaning("all but the highest $kept", "${dice}dh$kept"),
            ],
            _ => vec![
                found.meaning("the lowest $kept", "${dice}kl$kept"),
                found.meaning("all but the lowest $kept", "${dice}dl$kept"),
            ],
        }),
        Habit::new(r"(?<count>\d+)k(?<sides>\d+)\b", |found| {
            let mut meanings = vec![found.meaning("dice of $sides sides", "${count}d$sides")];
            if found.number("sides") <= found.number("count") {
                meanings.push(found.meaning("exploding d10s of which $sides are kept", "${count}d10!!kh$sides"));
            }
            meanings
        }),
        Habit::new(r"(?<count>\d+)[dw]\b", |found| {
            let has_sides = found.after.starts_with(['(', '{', '%']);
            if has_sides { Vec::new() } else { vec![found.meaning("six-sided dice", "${count}d6")] }
        }),
    ]
}

fn is_a_test(text: &str) -> bool {
    text.starts_with(['<', '>', '='])
}

/// Roll20 takes `<` for `<=` and `>` for `>=`. Gives the test as it reads here and, if that differs, as it does there.
pub fn readings_of(sign: &str, face: i64) -> Vec<(String, String)> {
    let up_to = |face| (format!("<={face}"), format!("{face} or less"));
    let from = |face| (format!(">={face}"), format!("{face} or more"));
    match sign {
        "<" => vec![up_to(face - 1), up_to(face)],
        ">" => vec![from(face + 1), from(face)],
        "<=" | "≤" => vec![up_to(face)],
        ">=" | "≥" => vec![from(face)],
        _ => vec![(format!("=={face}"), face.to_string())],
    }
}

fn rerolls(found: &Found) -> Vec<Meaning> {
    let mut meanings = Vec::new();
    for (test, faces) in readings_of(found.get("sign"), found.number("face").unwrap_or(1)) {
        let test = test.trim_start_matches("==");
        meanings
            .push(found.meaning(&format!("rerolling {faces} until none is left"), &format!("${{dice}}rr{test}$next")));
        meanings.push(found.meaning(&format!("rerolling {faces} once"), &format!("${{dice}}ro{test}$next")));
    }
    meanings
}

/// Such as `8d10cs>7f1`. Each die is worth 1, 0 or −1, so it is a die with those faces.
fn failures(found: &Found) -> Vec<Meaning> {
    let numbers = ["sides", "face", "bad"].map(|group| found.number(group));
    let ([Some(sides @ ..=100), Some(face), Some(bad)], "") = (numbers, found.get("reroll")) else { return Vec::new() };
    let holds = |test: &str, face: i64| {
        Comparison::split(test)
            .is_some_and(|(sign, against)| against.parse().is_ok_and(|against| sign.holds(face, against)))
    };
    let mut meanings = Vec::new();
    for (good, good_faces) in readings_of(found.get("sign"), face) {
        for (bad, bad_faces) in readings_of(found.get("bad_sign"), bad) {
            let worth = |face| (i64::from(holds(&good, face)) - i64::from(holds(&bad, face))).to_string();
            let faces: Vec<_> = (1..=sides).map(worth).collect();
            let words = format!("dice that show {good_faces}, less those that show {bad_faces}");
            meanings.push(found.meaning(&words, &format!("${{count}}d{{{}}}", faces.join(","))));
        }
    }
    meanings
}

fn signs() -> Vec<Habit> {
    vec![
        Habit::new(r"{dice}{reroll}{explosion}\s*=\s*(?<face>\d+)\b", |found| {
            let total = found.meaning("whether the total is $face", "$dice$reroll$explosion == $face");
            if found.count() == "1" || super::habit::is_in_a_test_of_each_die(found) {
                return vec![Meaning::new("", total.spelling)];
            }
            vec![found.meaning("how many dice show $face", "count($dice$reroll$explosion == $face)"), total]
        }),
        Habit::new(r"(?<count>\d+)(?<space>\s*)(?<inner>{bracket})", |found| {
            let multiple = found.meaning("$count times one roll", "$count*$inner");
            let inner = found.get("inner");
            let separate = format!("each({}, {})", found.get("count"), &inner[1..inner.len() - 1]);
            if !inner.contains(['d', 'D']) || is_a_divisor(found) {
                return found.only("$count*$inner");
            }
            let mut meanings = vec![Meaning::new(format!("{} separate rolls", found.get("count")), separate), multiple];
            if !found.get("space").is_empty() {
                meanings.insert(0, found.meaning("one roll, where $count is its average in a stat block", "$inner"));
            }
            meanings
        }),
        Habit::new(r"(?<times>\d+)\s*x\s*(?<roll>{dice}{reroll}{explosion}{keep})", |found| {
            let multiple = found.meaning("$times times one roll", "$times*$roll");
            if is_a_divisor(found) {
                return vec![multiple];
            }
            vec![found.meaning("$times separate rolls", "each($times, $roll)"), multiple]
        }),
        Habit::new(r"\s+x\s+|(?<close>\))\s*x\s*", |found| {
            let follows_a_value =
                !found.get("close").is_empty() || found.before.ends_with(|c: char| c.is_ascii_digit());
            if follows_a_value { found.only("$close * ") } else { Vec::new() }
        }),
        Habit::new(r"\*\s*(?<whole>\d*)\.(?<part>\d{1,4})\b", |found| fraction(found, "*{}")),
        Habit::new(r"(?<whole>\d*)\.(?<part>\d{1,4})\s*\*\s*(?<value>[\w.]*{bracket}\w*|[\w.%!]+)", |found| {
            if is_a_divisor(found) { Vec::new() } else { fraction(found, "$value*{}") }
        }),
        Habit::new(r"&&?", |found| found.only(" and ")),
        Habit::new(r"\|\|?", |found| found.only(" or ")),
        Habit::new(r"=>", |found| found.only(">=")),
        Habit::new(r"=<", |found| found.only("<=")),
        Habit::new(r"<>", |found| found.only("!=")),
        Habit::new(
            r"(?<sign>[<>=!]?)=",
            |found| if found.get("sign").is_empty() { found.only("==") } else { Vec::new() },
        ),
    ]
}

fn is_a_divisor(found: &Found) -> bool {
    found.before.trim_end().ends_with(['/', '÷'])
}

/// `{}` in the spelling stands for the fraction.
fn fraction(found: &Found, spelling: &str) -> Vec<Meaning> {
    // The division would round before the next factor.
    if found.after.trim_start().starts_with(['*', '×']) {
        return Vec::new();
    }
    let below = 10i64.pow(found.get("part").len() as u32);
    let above = found.number("whole").unwrap_or(0) * below + found.number("part").unwrap_or(0);
    let common = (1..=below).rev().find(|factor| above % factor == 0 && below % factor == 0).unwrap_or(1);
    let spelling = spelling.replace("{}", &format!("{}/{}", above / common, below / common));
    vec![found.meaning("whole numbers, rounded down", &spelling)]
}
