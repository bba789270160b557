"""Each chart is drawn by one piece of code, for the screen and for files. Charts are given data, and know no state."""
