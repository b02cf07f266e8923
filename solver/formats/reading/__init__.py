"""Code shared by the readers: a file's text, its rows, its numbers, and which lines were used."""

from solver.formats.reading.account import TITLE, Account, Accounted, Reason, fault, some_of
from solver.formats.reading.amounts import Amounts, any_number, any_quantity, is_quantity
from solver.formats.reading.source import Lines, Source, blaming, join_rows, refusing_deep_nesting
from solver.formats.reading.table import MAX_TITLE_LINES, Layout, Row, TableOptions, read_table
