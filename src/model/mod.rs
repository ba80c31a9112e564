//! The mathematics. It imports no sibling module.
