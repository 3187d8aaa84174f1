"""Jobs: their record, their store in Redis, their queue, and the work of each kind."""
