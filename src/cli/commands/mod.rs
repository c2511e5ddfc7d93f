//! One file for each command: its arguments, the request that they make, and where the answer goes.

pub mod advise;
pub mod ask;
pub mod check;
pub mod crib;
pub mod explain;
pub mod new;
pub mod odds;
pub mod readings;
pub mod rules;
pub mod run;
pub mod schema;
pub mod solve;
pub mod tune;
pub mod worth;
pub mod zine;
