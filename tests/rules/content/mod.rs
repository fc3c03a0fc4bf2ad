//! Tests of `content`.

mod catalog;
mod localization;
mod modding;
mod warnings;
