"""Inputs that are past a limit, or small on the disk and huge once read."""

import io
import struct
import zipfile

import openpyxl

import selector

MB = 2**20
HEADER = '<row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c></row>'


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, pieces in members:
            with archive.open(name, "w") as member:
                for piece in pieces:
                    member.write(piece)
    return file.getvalue()


def understated(content):
    """The zip, with its last member said to unpack to 100 bytes."""
    at = content.rindex(b"PK\x01\x02") + 24
    return content[:at] + struct.pack("<I", 100) + content[at + 4 :]


def workbook(*cells, sheets=1, last=()):
    """Its worksheets do not state their size. `last` is a part to replace, and its pieces."""
    book = openpyxl.Workbook()
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(file := io.BytesIO())
    rows = "".join(f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row>' for column, row in cells)
    sheet = (
        f'<worksheet xmlns="{openpyxl.xml.constants.SHEET_MAIN_NS}"><sheetData>{HEADER}{rows}</sheetData></worksheet>'
    )
    with zipfile.ZipFile(file) as parts:
        own = {name: [sheet.encode() if "worksheets/" in name else parts.read(name)] for name in parts.namelist()}
    return zipped([*(part for part in own.items() if part[:1] != last[:1]), *[last] * bool(last)])


def spaces(megabytes):
    return [b" " * MB] * megabytes


def _rules(given):
    return selector.pick_xi(selector.team("India"), rules=given)


def _league(path):
    return selector.Auction(league=path)


def _scenarios(path):
    return selector.whatif(selector.team("India"), scenarios=path)


# By file name: what makes its bytes, what reads it, and words that the refusal must have.
FILES = {
    "large.csv": (lambda: b"name\n" * 4 * MB, selector.pool, "limit"),
    "long.csv": (lambda: b"name\n" + b"a\n" * 2 * MB, selector.pool, "rows"),
    "wide.csv": (lambda: b"name" + b",a" * 2 * MB, selector.pool, "columns"),
    "wide below.csv": (lambda: b"name,role\n" + b"a," * 2 * MB, selector.pool, "columns"),
    "long name.csv": (lambda: b"name,role\n" + b"a " * 2 * MB + b",batter", selector.pool, "characters"),
    "long heading.csv": (lambda: b"name," + b"a " * 2 * MB + b"\nAl,1", selector.pool, "characters"),
    "long price.csv": (lambda: b"name,price\nAl,1" + b" 11" * MB, selector.pool, "characters"),
    "packed.xlsx": (lambda: workbook(last=("xl/workbook.xml", spaces(40))), selector.pool, "unpacks"),
    "understated.xlsx": (lambda: understated(workbook(last=("xl/styles.xml", spaces(300)))), selector.pool, "damaged"),
    "far down.xlsx": (lambda: workbook(("A", 2**20)), selector.pool, "rows"),
    "far across.xlsx": (lambda: workbook(("XFD", 2), ("A", 20_000)), selector.pool, "columns"),
    "many worksheets.xlsx": (lambda: workbook(("CV", 20_000), sheets=200), selector.pool, "cells"),
    "large match.zip": (lambda: zipped([("1.json", spaces(100))]), selector.update, "larger than 20 MB"),
    "packed.zip": (lambda: zipped((f"{n}.json", spaces(19)) for n in range(10)), selector.update, "limit"),
    "understated.zip": (lambda: understated(zipped([("1.json", spaces(300))])), selector.update, "CRC"),
    "nested.json": (lambda: b'{"x":' + b"[" * MB, selector.update, "recursion"),
    "large.toml": (lambda: b"# a\n" * MB, _rules, "limit"),
    "nested.toml": (lambda: b"rules = " + b"[" * MB, _rules, "nested"),
    "dotted.toml": (lambda: b"a." * 100_000 + b"a = 1", _league, "limit"),
    "long number.toml": (lambda: b"year = " + b"9" * MB, _league, "limit"),
    "long sum.toml": (lambda: b'like = "ipl"\npurse = "1' + b" 11" * 500_000 + b'"', _league, "as money"),
    "many rules.toml": (lambda: b"rules = [" + b'"spinners >= 1",' * 100_000 + b"]", _rules, "200 rules"),
    "many scenarios.toml": (lambda: b"[[scenario]]\n" * 100_000, _scenarios, "10,000 scenarios"),
}
RULES = {
    "a long rule": "a " * 5 * MB,
    "many rules": "spinners >= 1;" * MB,
    "many names": ";".join(["include " + "Kohli," * 160] * 1000),
    "many commas": ";".join(["," * 1000] * 10_000) + ";x",
    "brackets": "(" * 490 + ")" * 490 + " >= 1",
    "signs": "total " + "a in squad " * 90,
}
