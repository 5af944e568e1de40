"""Pure functions from tree to tree. They check only shape; `legality` judges the finished result."""
