"""Plumbing below every algorithm: kernels, seeds, tasks and progress."""
