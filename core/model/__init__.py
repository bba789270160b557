"""What is kept of a result so as to label other tables: the preparation, the assigner and the names."""
