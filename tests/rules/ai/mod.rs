//! Tests of `ai`.

mod breaching;
mod decisions;
