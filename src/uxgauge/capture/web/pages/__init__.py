"""The page as a unit of work: it is measured here, measured by a worker, or taken from an earlier run."""
