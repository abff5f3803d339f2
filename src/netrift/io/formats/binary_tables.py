"""Excel workbooks and Parquet files, through fastexcel and Polars."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import polars
lazy import fastexcel

from netrift.errors import NetriftError
from netrift.graph.labels import list_some
from netrift.io.data_frames import frame_records
from netrift.io.formats.delimited import read_table
from netrift.io.limits import MOST_CELLS
from netrift.io.records import Choices, Records, usual_name
from netrift.io.source import Source

_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)([0-9]+)"[^>/]*>')


def read_excel(source: Source, choices: Choices) -> Records:
    text = sheet_as_text(source, ("edges", "edge", "links", "edgelist"))
    return replace(read_table(text, choices, "\t"), format="excel")


def read_parquet(source: Source, choices: Choices) -> Records:
    frame = _parquet_frame(source)
    return frame_records(frame, choices, source.name, as_text=True)


def parquet_as_text(source: Source) -> Source:
    with _refusing(source, "Parquet"):
        return _as_text(source, _parquet_frame(source), header=True)


def sheet_as_text(source: Source, usual_sheets: tuple[str, ...]) -> Source:
    """Return a sheet as TSV, so that titles, headers and matrices are judged as in any table."""
    with _refusing(source, "Excel"):
        _check_extent(source)
        book = fastexcel.read_excel(source.data)
        usual = usual_name(book.sheet_names, usual_sheets)
        sheets = [
            book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in ([usual] if usual else book.sheet_names)
        ]
        filled = [sheet for sheet in sheets if sheet.height and sheet.visible == "visible"]
        filled = [sheet for sheet in filled if sheet.width > 1] or filled  # Notes are one column.
        if len(filled) != 1:
            names = list_some([sheet.name for sheet in filled])
            raise source.error(
                f"there are several sheets ({names}): call the one to read {usual_sheets[0]!r}"
                if filled
                else "the workbook is empty"
            )
        texts = filled[0].to_polars()
        numbers = book.load_sheet(filled[0].name, header_row=None, skip_rows=0, dtypes="float")
        exact = map(_with_all_digits, texts, numbers.to_polars(), strict=True)
        return _as_text(source, polars.DataFrame(list(exact)), header=False)


def _with_all_digits(texts: polars.Series, numbers: polars.Series) -> polars.Series:
    """fastexcel spells a number with nine decimals at most, which would make 1e-12 a zero."""
    rounded = (numbers != texts.cast(polars.Float64, strict=False)).fill_null(False)
    return numbers.cast(polars.String).zip_with(rounded, texts).alias(texts.name)


def _check_extent(source: Source) -> None:
    """A sheet is read as a full grid, so one far-off cell could take all the memory."""
    if not zipfile.is_zipfile(io.BytesIO(source.data)):
        return
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        for name in archive.namelist():
            cells = _CELL.findall(archive.read(name)) if "worksheets/" in name else []
            height = max((int(row) for _, row in cells), default=0)
            last = max((letters for letters, _ in cells), key=lambda x: (len(x), x), default=b"")
            width = sum((letter - 64) * 26**power for power, letter in enumerate(last[::-1]))
            if height * width > MOST_CELLS:
                raise source.error(
                    f"a sheet is past the limit of {MOST_CELLS:,} cells: clear any stray ones"
                )


def _parquet_frame(source: Source) -> polars.DataFrame:
    with _refusing(source, "Parquet"):
        scan = polars.scan_parquet(io.BytesIO(source.data))
        # Parquet can pack billions of equal rows into a few bytes.
        rows = scan.select(polars.len()).collect().item()
        if rows > MOST_CELLS + 10 * len(source.data):
            raise source.error(f"{rows:,} rows is past the limit for a file of this size")
        return scan.collect()


def _as_text(source: Source, frame: Any, header: bool) -> Source:
    text = frame.write_csv(separator="\t", include_header=header, quote_style="non_numeric")
    return replace(source, data=text.encode(), unit="row").as_text()


@contextmanager
def _refusing(source: Source, kind: str) -> Iterator[None]:
    try:
        yield
    except NetriftError:
        raise
    except (Exception, polars.exceptions.PanicException) as error:  # Each library has its own.
        cause = str(error).partition("\n")[0][:100]
        raise source.error(f"cannot read this as {kind} ({cause}): export it again") from error
