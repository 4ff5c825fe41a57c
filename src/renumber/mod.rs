//! Repairs step labels.
