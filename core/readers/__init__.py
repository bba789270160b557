"""Files in, `Table`s out. One module for each format; `reading.read_table` chooses between them."""
