"""One sheet of a workbook, as columns of text. calamine gives the values, and a scan of our own gives the rest.

| Job | Modules |
| --- | --- |
| Opening a workbook and loading a sheet | `loading` |
| What calamine does not tell: where the cells are, their formats, and what is hidden | `scan` |
| The scan of one format each | `xlsx`, `xlsb`, `xls`, `ods` |
| Parts of those | `addresses`, `archive`, `tags`, `records`, `compound_file` |
| Cells far from the table, and the empty space before them | `strays`, `squeezing` |
| Which sheet holds the data, and which others are like it | `choosing`, `likeness` |
| From values to text | `columns`, `number_formats`, `serials` |
"""
