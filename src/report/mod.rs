//! Results as tables and charts, and those as files. Each folder here imports only those before it:
//! `figure`, `plan`, `draw`, `export`.

pub mod draw;
pub mod export;
pub mod figure;
pub mod plan;
