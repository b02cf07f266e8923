"""Measures Searchscope beside other solvers. docs/performance.md gives the method."""
