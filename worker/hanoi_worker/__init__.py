"""The Celery worker, which computes chunks and sweeps up lost work."""
