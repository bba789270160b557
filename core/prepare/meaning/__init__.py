"""Works out what a table's columns mean: their missing codes, scales, tick boxes and questions."""
