//! Tests of `file_io`.

mod atomic_writes;
