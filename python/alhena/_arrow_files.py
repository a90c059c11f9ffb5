"""Parquet and Arrow files through pyarrow, for the library's own readers and writers. See python/native/arrow.cpp."""

import io
from collections.abc import Iterator
from functools import cached_property, partial
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq


class File:
    def __init__(self, path: str, form: str) -> None:
        self.path, self.form = path, form
        with self.open() as source:
            if form == "parquet":
                self.footer = pq.read_metadata(source)
                self.schema = pq.ParquetFile(source, metadata=self.footer).schema_arrow
            else:
                self.schema = (pa.ipc.open_file if form == "file" else pa.ipc.open_stream)(source).schema

    def open(self) -> Any:
        return pa.OSFile(self.path)

    @cached_property
    def groups(self) -> int:
        if self.form != "file":
            return int(self.footer.num_row_groups) if self.form == "parquet" else 1
        with self.open() as source:
            return int(pa.ipc.open_file(source).num_record_batches)

    def rows_in(self, groups: range) -> int:
        return sum(self.footer.row_group(group).num_rows for group in groups)

    def export_schema(self, address: int) -> None:
        self.schema._export_to_c(address)

    def batches(self, groups: range, places: list[int], rows: int) -> Iterator[Any]:
        with self.open() as source:
            if self.form == "parquet":
                names = [self.schema.names[place] for place in places]
                file = pq.ParquetFile(source, metadata=self.footer, page_checksum_verification=True)
                left = self.rows_in(groups)
                for batch in file.iter_batches(rows, list(groups), names, use_threads=False):
                    left -= batch.num_rows
                    yield batch
                if left != 0 or self.rows_in(range(self.groups)) != self.footer.num_rows:
                    raise ValueError("it does not have the rows that it declares")
            elif self.form == "file":
                reader = pa.ipc.open_file(source)
                yield from (reader.get_batch(group).select(places) for group in groups)
            elif groups:
                yield from (batch.select(places) for batch in pa.ipc.open_stream(source))

    def export_rows(self, address: int, begin: int, end: int, wanted: list[int], rows: int) -> None:
        def sound(batch: Any) -> Any:
            batch.validate(full=True)
            return batch

        places = sorted(set(wanted))
        schema = pa.schema([self.schema.field(place) for place in places])
        batches = map(sound, self.batches(range(begin, end), places, rows))
        pa.RecordBatchReader.from_batches(schema, batches)._export_to_c(address)


class Bytes(io.RawIOBase):
    """Keeps what is written until it is taken."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.pieces.append(bytes(data))
        return len(self.pieces[-1])

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


class Sink:
    """Each method returns the file's next bytes."""

    def __init__(self, form: str, schema_address: int) -> None:
        self.schema = pa.Schema._import_from_c(schema_address)
        self.bytes = Bytes()
        create = partial(pq.ParquetWriter, write_page_checksum=True) if form == "parquet" else pa.ipc.new_file
        self.writer = create(self.bytes, self.schema)

    def write_group(self, address: int) -> bytes:
        self.writer.write_batch(pa.RecordBatch._import_from_c(address, self.schema))
        return self.bytes.take()

    def finish(self) -> bytes:
        self.writer.close()
        return self.bytes.take()
