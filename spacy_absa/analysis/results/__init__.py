"""What is found in each row, as records, and the files that hold those."""
