"""From a lesson's templates to its boxes, tasks, text and charts."""
