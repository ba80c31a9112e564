//! The fits that do not grow with N, against QR over every point.

mod accuracy;
mod edits;
mod samples;
mod support;
mod work;
