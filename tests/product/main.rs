//! The product as its users meet it: files in, files and messages out.

mod answers;
mod articles;
mod cases;
mod coverage;
mod engines;
mod folders;
mod formats;
mod fuzz;
mod limits;
mod manual;
mod maps;
mod mistakes;
mod pasted;
mod patterns;
mod plans;
mod questions;
mod scenarios;
mod sheets;
mod spellings;
mod statistics;
mod support;
mod systems;
mod traps;
mod truth;
mod tune;
