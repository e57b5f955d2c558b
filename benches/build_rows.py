"""What it costs to install maze-lsp from a fresh clone."""

from measure import ROOT, Row, Setup, duration, require, run_for_cpu, within_time

# On the reference machine.
INSTALL_SECONDS = 240


def install(setup: Setup) -> Row:
    """The README's first command, with an empty target folder."""
    root = setup.scratch / "installed"
    places = ["--path", str(ROOT), "--root", str(root), "--target-dir", str(setup.scratch / "target")]
    seconds, _ = run_for_cpu(["cargo", "install", "--locked", "--quiet", *places])
    require((root / "bin/maze-lsp").exists(), "`cargo install` did not install maze-lsp")
    return within_time("`cargo install`", f"{duration(seconds)} of CPU", seconds, INSTALL_SECONDS)
