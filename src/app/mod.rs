//! A function for each thing that a user can ask. Each takes a typed request and a `Shell`, and gives an `Answer`. None
//! prints or opens a file, so the terminal and the page only gather the request and show the answer.

pub mod advise;
mod answer;
pub mod article;
pub mod ask;
pub mod crib;
pub mod explain;
mod files;
mod goals;
pub mod load;
mod named;
pub mod odds;
mod pictures;
pub mod readings;
pub mod run;
mod shell;
pub mod solve;
pub mod systems;
#[cfg(test)]
mod tests;
pub mod tune;
pub mod worth;
pub mod zine;

pub use answer::{Answer, Part};
pub use files::FileReader;
pub use pictures::Pictures;
pub use shell::Shell;
