"""A table as one Parquet file: the observations as columns, and the rest as JSON metadata."""

import json
from dataclasses import asdict, dataclass, fields

import msgspec
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from core.errors import KinwordError
from core.tables.periods import Frequency, Period
from core.tables.table import Area, Doubt, Observations, Series, Table

_COLUMNS = [column.name for column in fields(Observations)]


@dataclass(frozen=True, slots=True)
class _Story:
    """The fields of `Table` that older files lack."""

    lead: str = ""
    last_actual: Period | None = None
    compare_with: tuple[str, ...] = ()
    baseline: Period | None = None
    expected: float | None = None
    doubts: tuple[Doubt, ...] = ()
    footnotes: tuple[str, ...] = ()


_STORY = [story_field.name for story_field in fields(_Story)]


def to_parquet(table: Table) -> bytes:
    description = {
        "title": table.title,
        "source": table.source,
        "areas": [asdict(area) for area in table.areas],
        "periods": [(period.frequency, period.ordinal) for period in table.periods],
        "series": [asdict(series) for series in table.series],
        "flags": table.flags,
        **{name: msgspec.to_builtins(getattr(table, name)) for name in _STORY},
    }
    arrays = [_array(getattr(table.observations, name)) for name in _COLUMNS]
    columns = pa.Table.from_arrays(arrays, _COLUMNS, metadata={"table": json.dumps(description)})
    sink = pa.BufferOutputStream()
    pq.write_table(columns, sink, compression="zstd", store_schema=True, write_page_checksum=True)
    return sink.getvalue().to_pybytes()


def from_parquet(data: bytes) -> Table:
    try:
        columns = pq.ParquetFile(pa.BufferReader(data), page_checksum_verification=True).read()
        description = json.loads(columns.schema.metadata[b"table"])
    except (pa.ArrowException, OSError, ValueError) as error:
        raise KinwordError("The stored table is damaged. Import its file again.") from error
    arrays: list[np.ndarray] = [np.from_dlpack(columns[name].combine_chunks()) for name in _COLUMNS]
    story = msgspec.convert(description, _Story)
    return Table(
        description["title"],
        description["source"],
        msgspec.convert(description["areas"], tuple[Area, ...]),
        tuple(Period(Frequency(name), ordinal) for name, ordinal in description["periods"]),
        msgspec.convert(description["series"], tuple[Series, ...]),
        tuple(description["flags"]),
        Observations(*arrays),
        **{name: getattr(story, name) for name in _STORY},
    )


def _array(values: np.ndarray) -> pa.Array:
    """`pyarrow.array`, like `to_numpy`, imports pandas, which takes longer than all the rest."""
    buffer = pa.py_buffer(np.ascontiguousarray(values))
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, buffer])
