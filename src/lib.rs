//! The code behind the `maze-lsp` binary. The binary is the product: this crate offers no Rust API.

mod audit;
mod cli;
mod maze;
mod solve;
mod syntax;

/// The way in for the binary, the benchmarks and the fuzz targets. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run;
}
