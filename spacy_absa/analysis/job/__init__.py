"""Running a pipeline over many rows: resumable jobs, workers, pandas and Spark."""
