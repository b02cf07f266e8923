"""All that needs threads or processes: workers, jobs and caches."""
