//! How good a test file is, and how to make it better.
