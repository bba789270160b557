"""Files in, `Table`s out.

`reading` recognises the format, whose reader makes a `raw.RawTable` of text. `kinds` works out what its columns hold.

| Job | Modules |
| --- | --- |
| One format each | `delimited`, `workbook`, `arff`, `parquet`, `spss`, `matlab` |
| Parts of `delimited` | `decoding`, `separators`, `records` |
| Parts of `workbook` | The folder `sheets` |
| Part of `parquet`, `spss` and `matlab` | `typed_columns` |
| Finding the table among titles, notes and totals | `header`, `grid`, `closing_notes`, `totals` |
| What the text means | `kinds`, `cell_kinds`, `numbers`, `decimal_marks` |
| The tables that come with the application | `samples` |
"""
