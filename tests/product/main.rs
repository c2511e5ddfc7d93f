//! The product as its users meet it: files in, files and messages out.

mod answers;
mod cases;
mod engines;
mod folders;
mod formats;
mod fuzz;
mod limits;
mod manual;
mod mistakes;
mod patterns;
mod scenarios;
mod spellings;
mod statistics;
mod support;
mod truth;
