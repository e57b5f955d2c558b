//! The code behind the `maze-lsp` binary. The binary is the product: this crate offers no Rust API.

mod audit;
mod budget;
mod cli;
mod config;
mod generate;
mod judge;
mod lint;
mod logging;
mod maze;
mod parallel;
mod pool;
mod problem;
mod render;
mod search;
mod server;
mod solve;
mod syntax;
mod text;
mod workspace;

/// The way in for the binary and the fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run;
    #[cfg(feature = "fuzz")]
    pub use crate::server::fuzz;
}
