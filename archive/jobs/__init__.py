"""Work in the background. The database owns its state; the queue server only wakes the workers."""
