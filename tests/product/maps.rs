//! Maps of a field, with targets and without.

use crate::support::*;

const MAGICIAN: &str = "system = 'hott'\ncaster = { class = 'magician', at = [0, 0] }\n";
const RIVER: &str = "field.waters = [{ kind = 'running', path = [[-900, -300], [900, -300]] }]\n";

#[test]
fn with_no_target_each_part_of_the_ground_has_its_odds_and_its_share() {
    let desk = Desk::with(format!("{MAGICIAN}{RIVER}field.clerics = [{{ at = [0, 1100] }}]"));
    let said = desk.attempt("run s.toml --format svg,csv,html").with_status(0);
    // A chord at half the radius cuts off 19.6% of a circle, and circles of 600 that are 1,100 apart share 2.8% of one.
    // The cleric also covers a line that passes through that lens, but such a line leaves the range within it.
    assert_has(
        &said.out,
        &[
            "With no cleric or water of the map in the way 100% about 78%",
            "Across running water forbidden about 20%",
            "1 hostile cleric 33.3% about 3%",
        ],
    );
    assert_eq!(said.err, "");
    assert_has(&desk.text("reports/s/charts/where-to-cast.svg"), &["Success 33.3%", "Forbidden", "Out of range"]);
    assert_has(
        &desk.refusal("solve s.toml --for aides=0..2 --measure success --goal 50%"),
        &["`target.at` is missing"],
    );
    desk.write("s.toml", format!("{MAGICIAN}{RIVER}table = [{{}}]"));
    assert_has(&desk.refusal("check s.toml"), &["no target has a position"]);
}

#[test]
fn a_forbidden_target_is_marked_and_every_name_is_told() {
    let crowd: Vec<_> =
        (0..20).map(|index| format!("{{ name = 'Warband{index}x', at = [{}, 100] }}", index * 3)).collect();
    let desk =
        Desk::with(format!("{MAGICIAN}{RIVER}target = [{{ name = 'Far', at = [0, -400] }}, {}]", crowd.join(", ")));
    desk.run("run s.toml --format svg --engine exact");
    let map = desk.text("reports/s/charts/map.svg");
    assert_has(&map, &["Forbidden target"]);
    for index in 0..20 {
        assert_has(&map, &[&format!("Warband{index}x")]);
    }
}
