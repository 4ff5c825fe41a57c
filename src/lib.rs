//! Checks the structure and arithmetic of libraries of written mathematical proofs.

#![forbid(unsafe_code)]

pub mod certificate;
pub mod claims;
pub mod cli;
pub mod kernel;
pub mod lean;
pub mod model;
pub mod parse;
pub mod prove;
pub mod render;
pub mod renumber;
pub mod rules;
