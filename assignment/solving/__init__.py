"""From a cohort to a stored result, through the engine."""
