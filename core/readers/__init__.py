"""Files in, `Table`s out.

`reading` recognises the format, whose reader makes a `raw.RawTable` of text. Each part imports only those below it.

| Where | Job |
| --- | --- |
| `samples`, `sample_orders` | The tables that come with the application |
| `reading` | The whole way from a file to a table |
| `formats` | JSON, Parquet, SPSS, Stata, SAS, MAT, ARFF and Orange, and a table inside an archive |
| `text`, `sheets` | Delimited and fixed-width text, and workbooks |
| `layout` | Finding the table among titles, notes and totals |
| `values` | What the text means |
| `decoding`, `several_tables` | From bytes to text, and choosing among a file's tables |
| `raw` | What a format's reader hands on |
"""
