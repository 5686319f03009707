import openpyxl

from spacy_absa.analysis.reviews import open_reviews
from spacy_absa.tables.formats import ReadOptions

FIRST, SECOND = "The lid is bad, really.", 'A "good" zip;\nthe café liked it.'


def read_texts(path, text_column=None, **options):
    with open_reviews(path, ReadOptions(text_column, **options)) as table:
        return [table.text(row) for row in table]


def read(path, **options):
    with open_reviews(path, ReadOptions(**options)) as table:
        return [row.values for row in table]


def saved(tmp_path, name, content, encoding="utf-8"):
    (tmp_path / name).write_bytes(content.encode(encoding))
    return tmp_path / name


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path
