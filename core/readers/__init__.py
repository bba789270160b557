"""Files in, `Table`s out.

`reading` recognises the format, whose reader makes a `raw.RawTable` of text. `kinds` works out what its columns hold.

| Job | Modules |
| --- | --- |
| One text format each | `delimited`, `orange`, `arff`, `json_tables` |
| One binary format each | `workbook`, `parquet`, `statistical` (SPSS, Stata and SAS), `xport`, `matlab` |
| Which format a file has, and a table inside an archive | `signatures`, `packed` |
| Choosing among a file's tables | `several_tables` |
| From bytes to lines of text | `decoding`, `lines` |
| Parts of `delimited` | `separators`, `spaces`, `fixed_width`, `borders`, `records`, `row_names`, `stacked_tables` |
| Parts of `json_tables` | `json_values`, `json_shapes` |
| Parts of `workbook` | The folder `sheets` |
| Parts of `parquet`, `statistical` and `matlab` | `typed_columns`, `typed_cells`, `statistical_dates`, `sav_labels` |
| Finding the table among titles, notes and totals | `header`, `grid`, `closing_notes`, `totals` |
| What the text means | `kinds`, `cell_kinds`, `numbers`, `decimal_marks` |
| The tables that come with the application | `samples` |
"""
