"""Fuzzes the readers that we wrote: python -m tooling.fuzzing --help"""
