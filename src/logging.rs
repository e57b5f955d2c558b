//! The log, on standard error. `MAZE_LOG` names the least important level to show.

use tracing::level_filters::LevelFilter;

/// Without `MAZE_LOG` a command logs nothing, and the server logs what is worth reading in an editor's Show Log.
pub fn start(is_server: bool) {
    let default = if is_server { LevelFilter::INFO } else { LevelFilter::OFF };
    let setting = std::env::var("MAZE_LOG").unwrap_or_default();
    let level = match setting.parse() {
        _ if setting.is_empty() => default,
        Ok(level) => level,
        Err(_) => {
            eprintln!("MAZE_LOG is ignored. Set it to off, error, warn, info, debug or trace.");
            default
        }
    };
    if level != LevelFilter::OFF {
        // A log that cannot be written must not end the program.
        let log = tracing_subscriber::fmt().log_internal_errors(false);
        log.with_max_level(level).with_writer(std::io::stderr).init();
    }
}
