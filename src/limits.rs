//! The sizes past which input is refused. docs/limits.md explains them to users.

pub const FILE_BYTES: usize = 1_000_000;
/// The sheets of one scenario together, or all the scenarios and sheets of one article.
pub const NAMED_BYTES: usize = 4_000_000;
/// Characters in a name or a title.
pub const NAME_CHARACTERS: usize = 200;
/// Keys in one caster, target, variant or table of formulas.
pub const KEYS: usize = 1_000;
pub const CELLS: usize = 100_000;
pub const TRIALS: i64 = 1_000_000_000_000;
/// Casts, tries or contacts in a trial.
pub const CASTS: i64 = 10_000;
pub const CREATURES: i64 = 1_000;
/// Figures in an encounter: the party and the foes of every scene.
pub const FIGHTERS: i64 = 1_000;
pub const SCENES: i64 = 100;
/// Rounds in all the scenes together, times the figures.
pub const FIGHTER_ROUNDS: i64 = 10_000_000;
/// Lines in one figure's plan.
pub const PLAN_LINES: usize = 32;
/// Strengths at which the lines of all the plans may be cast.
pub const STRENGTHS: usize = 2_000;
pub const DICE: i64 = 1_000;
pub const SIDES: i64 = 10_000;
/// Dice and look-ups that one pool or one call of a lookup may lead to.
pub const ROLLS: i64 = 100_000;
/// Dice that one die may add, and calls of lookups within one another.
pub const CHAIN: u8 = 20;
/// Signs, numbers and names in a formula that others take in: a key's dice, or a row that calls a lookup.
pub const INNER_PARTS: usize = 200;
/// Numbers that one `choose` offers.
pub const OPTIONS: i64 = 1_000;
pub const FORMULA_CHARACTERS: usize = 1_000;
pub const FORMULA_DEPTH: usize = 32;
/// Signs, numbers and names in a measure, with those of the named measures that it reads.
pub const MEASURE_PARTS: usize = 2_000;
/// Measures that a scenario names.
pub const NAMED_MEASURES: usize = 200;
pub const STATISTIC: i64 = 1_000_000;
pub const MANIPULATION: i64 = 30;
/// The most that a built-in rule's formula may come to, so that a trial's totals cannot overflow.
pub const AMOUNT: i64 = 100_000_000_000;
/// The most that a custom rule's value may reach; a float still holds it exactly.
pub const CUSTOM_VALUE: i64 = 1_000_000_000_000_000;
/// Steps of arithmetic to prepare one cell, or to find one formula's odds.
pub const PREPARATION: u64 = 400_000_000;
/// Steps to check the formulas of all cells, which is done before any progress can be shown.
pub const CHECKING: u64 = 20_000_000_000;
/// Distinct values of one measure or one formula.
pub const DISTINCT_VALUES: usize = 100_000;
/// Measures, and their distinct values, over all cells of a run.
pub const RESULT_MEASURES: usize = 3_000_000;
pub const RESULT_VALUES: usize = 30_000_000;
/// Pairs of positions that are drawn on maps.
pub const MAPS: usize = 24;
/// Tables and charts of one scenario.
pub const FIGURES: usize = 500;
/// Entries in all of them together.
pub const ENTRIES: usize = 1_000_000;
/// What one chart can show and still be read.
pub const SERIES: usize = 16;
pub const NAMES_ON_AXIS: usize = 100;
pub const BARS: usize = 600;
/// Pages of one table's pictures, and of a booklet or an article.
pub const PICTURE_PAGES: usize = 6;
pub const BOOKLET_PAGES: usize = 2_000;
/// Entries in all the tables of a booklet or an article that is set on pages.
pub const PRINTED_ENTRIES: usize = 250_000;
/// The figures and pictures of a web page's running text, which holds a copy for each mention.
pub const WEB_PAGE_BYTES: usize = 100_000_000;
/// Figures and pictures in an article.
pub const ARTICLE_FIGURES: usize = 2_000;
/// Warnings about the Markdown of one article.
pub const ARTICLE_WARNINGS: usize = 40;
/// Cells in all the scenarios of an article.
pub const ARTICLE_CELLS: usize = 500_000;
/// What is told of one trial, and of all the examples in an article.
pub const STORY_BYTES: usize = 10_000_000;
pub const EXAMPLE_BYTES: usize = 1_000_000;
/// Mistakes that are told at once.
pub const MISTAKES: usize = 50;
/// One of an author's own pictures.
pub const PICTURE_BYTES: usize = 30_000_000;
/// The different pictures of an article, a booklet or a report, once they are scaled down.
pub const ALL_PICTURE_BYTES: usize = 300_000_000;

/// Brackets and blocks within each other in an AnyDice program.
pub const PROGRAM_DEPTH: usize = 100;
/// The same as it runs, with each call counted too.
pub const PROGRAM_NESTING: usize = 1_000;
/// Its steps, which take a few seconds.
pub const PROGRAM_STEPS: u64 = 2_000_000_000;
/// The numbers in one of its sequences, and the dice in one collection.
pub const PROGRAM_SEQUENCE: usize = 1_000_000;
/// The numbers in all of its sequences and dice at one time.
pub const PROGRAM_NUMBERS: usize = 20_000_000;
pub const PROGRAM_OUTPUTS: usize = 2_000;
/// The different faces of a deck in `rules.deck`, and the draws from it in one try.
pub const DECK_FACES: usize = 100;
pub const DECK_DRAWS: usize = 6;
