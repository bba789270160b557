"""A module for each format but plain text and workbooks. `statistical` is SPSS, Stata and SAS."""
