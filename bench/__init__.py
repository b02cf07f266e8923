"""Measures Searchscope beside other solvers. docs/developer/performance.md gives the method."""
