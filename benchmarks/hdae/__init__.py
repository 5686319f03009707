"""The category benchmarks. docs/hdae.md has their figures and commands."""
