"""`utilityagent benchmark`: a frozen set of experiments, and the one row that they come to.

`suite` reads the experiments in `full/` and `quick/`, `settings` keeps a user's own out of them, `cost` says what they
will take, `run` carries them out, `row` sums them up, and `table` prints that. The method is in
docs/research/benchmark.md.
"""
