//! Casters and targets from spreadsheets, and the referee's feat sheet.

use crate::support::*;

const SCENARIO: &str = "system = 'plausible'\ncaster = 'mages.csv'\ntarget.level = 8\n";

fn desk(sheet: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(SCENARIO);
    desk.write("mages.csv", sheet);
    desk
}

#[test]
fn a_sheet_as_spreadsheets_save_it_is_the_same_as_typed_casters() {
    let typed = "system = 'plausible'\ntarget.level = 8\ncaster = [{ name = 'Éowyn, Jr', pa = 6 }, { name = 'Dezar', pa = 4, mp = 17 }]";
    let typed = Desk::with(typed).results("--trials 100");
    let tabs = "name\tpa\tmp\r\nÉowyn, Jr\t6\t\r\nDezar\t4\t17\r\n";
    let sheets: [Vec<u8>; 7] = [
        "name,pa,mp\n\"Éowyn, Jr\",6,\nDezar,4,17".into(),
        "\u{feff}Name;PA;MP\r\nÉowyn, Jr;6,00;\r\n;;\r\nDezar;4;17\r\n;;\r\n".into(),
        tabs.into(),
        [0xff, 0xfe].into_iter().chain(tabs.encode_utf16().flat_map(u16::to_le_bytes)).collect(),
        "\"Mages, by name; and PA\",,,\n\n,,,\n,NAME , caster.PA,Mp,Notes\n,\"Éowyn, Jr\", 6 ,,\"two\nlines\"\n\n,Dezar,4,17,\n".into(),
        "sep=;\rCaster;MP;PA;# owner\rÉowyn, Jr;;6;Ann\rDezar;17;4;Bo".into(),
        "Name\nName,PA,Maximum MP,MP\n\"Éowyn, Jr\",6\nDezar,4,24,17".into(),
    ];
    for sheet in sheets {
        assert_eq!(desk(&sheet).results("--trials 100"), typed, "{}", String::from_utf8_lossy(&sheet));
    }
}

#[test]
fn a_mistake_names_the_file_the_row_and_the_column() {
    let cases = [
        ("Mages\n\nname,pa,notes\nA,1,\"x\ny\"\n\nB,six\n", ["row 6, column B (pa)", "`six` is not a number"]),
        ("name,pa,mpp\nA,1,2", ["row 1, column C", "did you mean `mp`?"]),
        ("name;pa\nA;1\nB;", ["row 3", "in a column headed `pa`"]),
        ("name,pa\nA,1\nB,2,3", ["row 3, column C", "no heading"]),
        ("name,pa\nA,1\na,2", ["row 3", "two casters are named"]),
        ("name,pa,PA\nA,1,2", ["row 1, column C", "given twice"]),
        ("name,pa\n", ["row 1", "nothing under its headings"]),
        ("A,1\nB,2", ["no row of headings", "`name`"]),
    ];
    for (sheet, parts) in cases {
        assert_has(&desk(sheet).refusal("check s.toml"), &["mages.csv", parts[0], parts[1]]);
    }
    assert_has(&desk(b"name,pa\n\xc9owyn,1").refusal("check s.toml"), &["mages.csv:2", "CSV UTF-8"]);
    assert_has(&Desk::with(SCENARIO).refusal("check s.toml"), &["cannot read mages.csv", "s.toml:2"]);
}

#[test]
fn a_sheet_is_found_beside_its_scenario_and_may_hold_lists_and_a_custom_rule_s_numbers() {
    let desk = Desk::new();
    desk.write("in/s.toml", "system = 'custom'\ncaster = 'm.csv'\nrules.start.a = 'caster.luck + caster.wit'");
    desk.write("in/m.csv", "The guild\nName,Luck,Wit\nAnn,2,3");
    assert_has(&desk.run("run in/s.toml --engine exact --format csv"), &["A at the end 5"]);
    desk.write("in/s.toml", "system = 'plausible'\ncaster.pa = 1\nrules.success_cost = 0\ntarget = 'm.csv'");
    desk.write("in/m.csv", "name;levels\nShort;1, d1\nLong;[1, 1, 1]");
    assert_has(&desk.run("run in/s.toml --engine exact --format csv"), &["Short 2", "Long 3"]);
}

#[test]
fn the_feat_sheet_has_each_level_once_and_a_span_for_each_mage() {
    let desk = Desk::new();
    desk.fetch("scenarios");
    desk.run("run scenarios/feat-sheet.toml --engine exact --format html,csv,pdf,tex,typ");
    let file = |extension: &str| desk.text(&format!("reports/feat-sheet/tables/feats.{extension}"));
    // Langam's one die reaches 2 five times in six, and cannot reach 8.
    assert_has(&file("csv"), &["Calaf · Chance,Calaf · Dice", "bowstring,2,83.3%,1,", "wooden bridge,8,0%,0,"]);
    assert_has(&file("html"), &["colspan=\"2\">Calaf<"]);
    assert_has(&file("tex"), &["\\multicolumn{2}{c}{\\textbf{Calaf}}"]);
    assert_has(&file("typ"), &["colspan: 2, align: center, strong(\"Calaf\")"]);
    assert_eq!(pdf_text(&desk.bytes("reports/feat-sheet/tables/feats.pdf")).len(), 1);
}

#[test]
fn a_chart_has_a_series_for_each_pair_of_values() {
    let chart =
        "chart = [{ name = 'c', measures = 'success', x = 'target.level', series = ['caster.mp', 'spell.dice'] }]";
    let desk = Desk::with(format!(
        "system = 'plausible'\ncaster.pa = 4\n{chart}\n[sweep]\ntarget.level = '4..9'\ncaster.mp = [9, 20]\nspell.dice = [2, 3]"
    ));
    desk.run("run s.toml --engine exact --format svg");
    assert_eq!(desk.contents("reports/s/charts").len(), 1);
    assert_has(&desk.text("reports/s/charts/c.svg"), &["9 · 2", "9 · 3", "20 · 2", "20 · 3"]);
}
