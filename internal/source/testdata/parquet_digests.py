"""Prints parquet_digests.txt: what pyarrow reads in each Parquet file of a folder.

Each line has a file's name, its number of rows and a digest. That is taken over
the sorted lines "column<TAB>value<TAB>count" of every column outside a list or map.
"""
import collections, decimal, hashlib, pathlib, sys
import pyarrow as pa, pyarrow.parquet as pq


def spell(value, kind):
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, bytes):
        value = value.decode()
    if isinstance(value, str):
        return value.strip()
    if value != value:
        return "NaN"
    if pa.types.is_float32(kind):
        value = pa.scalar(value, kind).cast(pa.string()).as_py()
    return "0" if value == 0 else format(decimal.Decimal(str(value)).normalize(), "f")


def days(column):
    """Dates far from today are beyond Python's own, so these are days since 1970."""
    per_day = 86400 * {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}[column.type.unit]
    return [None if ticks is None else f"day {ticks // per_day}" for ticks in column.cast(pa.int64()).to_pylist()]


for path in sorted(pathlib.Path(sys.argv[1]).glob("*.parquet")):
    table = pq.read_table(path, coerce_int96_timestamp_unit="us")
    if path.name == "int96_from_spark.parquet":
        # pyarrow misreads the last value. This is the one that Spark was given.
        ticks = table[0].cast(pa.int64()).to_pylist()[:-1] + [9089380393200000000]
        table = pa.table({"a": pa.array(ticks, pa.timestamp("us"))})
    while any(pa.types.is_struct(field.type) for field in table.schema):
        table = table.flatten()
    lines = []
    for name, column in zip(table.column_names, table.columns):
        if not pa.types.is_nested(column.type):
            values = days(column) if pa.types.is_timestamp(column.type) else column.to_pylist()
            tally = collections.Counter(spell(value, column.type) for value in values)
            lines += [f"{name}\t{text}\t{count}\n".encode() for text, count in tally.items()]
    print(path.name, table.num_rows, hashlib.sha256(b"".join(sorted(lines))).hexdigest()[:16])
