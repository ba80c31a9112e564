//! Where points come from: tables, classic data sets and seeded generators.
