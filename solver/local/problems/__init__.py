"""The problems of local search. The family finds each `LocalProblem` here that has a `kind`."""
