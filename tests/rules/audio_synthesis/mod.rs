//! Tests of `audio_synthesis`.

mod clips;
