"""Imports the files that bench/importers.ts wrote, and compares the results with the questions."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import docx
import openpyxl
from anki.collection import Collection, ImportCsvRequest
from lxml import etree

directory, migration_tool, schema_directory = (Path(path).resolve() for path in sys.argv[1:])
questions = [json.loads(line) for line in (directory / "quiz.jsonl").read_text().splitlines()]


def check_anki() -> None:
    collection = Collection(str(directory / "collection.anki2"))
    path = str(directory / "quiz.anki.txt")
    collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
    deck_names = [collection.decks.name(collection.get_card(card).did) for card in collection.find_cards("")]
    assert deck_names == ['Week "1/2"'] * len(questions), set(deck_names)
    print(f"Anki: {len(deck_names)} cards in the named deck")


def check_schemas() -> None:
    item_schema = etree.XMLSchema(file=str(schema_directory / "qtiv2p1/imsqti_v2p1.xsd"))
    manifest_schema = etree.XMLSchema(file=str(schema_directory / "imscp_v1p1.xsd"))
    package = zipfile.ZipFile(directory / "quiz.zip")
    for name in package.namelist():
        (manifest_schema if name == "imsmanifest.xml" else item_schema).assertValid(etree.fromstring(package.read(name)))
    manifest_schema.assertValid(etree.fromstring(zipfile.ZipFile(directory / "quiz.canvas.zip").read("imsmanifest.xml")))
    canvas = zipfile.ZipFile(directory / "quiz.canvas.zip")
    # A DTD has no namespaces.
    quiz = canvas.read(canvas.namelist()[1]).replace(b' xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2"', b"")
    etree.DTD(str(migration_tool / "schemas/ims_qtiasiv1p2p1.dtd")).assertValid(etree.fromstring(quiz))
    print(f"QTI 2.1: {len(package.namelist())} valid files. QTI 1.2: a valid quiz and manifest")


def list_converted_answers(item: etree._Element) -> list[str]:
    """The values that the converted response processing rewards, with choice identifiers resolved to their text."""
    labels = {choice.get("identifier"): "".join(choice.itertext()).strip() for choice in item.iter("{*}simpleChoice")}
    tests = item.iter("{*}match", "{*}member", "{*}stringMatch")
    values = [test.findtext("{*}baseValue") for test in tests if not test.getparent().tag.endswith("}not")]
    return [labels.get(value, value) for value in values]


def check_canvas() -> None:
    zipfile.ZipFile(directory / "quiz.canvas.zip").extractall(directory / "canvas")
    arguments = ["--ucvars", "--nogui", "--overwrite", f"--cpout={directory / 'converted'}", directory / "canvas"]
    subprocess.run([sys.executable, migration_tool / "migrate.py", *arguments], check=True, capture_output=True)
    roots = [etree.parse(path).getroot() for path in (directory / "converted").rglob("*.xml")]
    items = {root.get("identifier"): root for root in roots if root.tag.endswith("}assessmentItem")}
    assert len(items) == len(questions), len(items)
    seen_ids: list[str] = []
    for question in questions:
        seen_ids.append(question["id"])
        use_count = seen_ids.count(question["id"])
        item = items[question["id"] + (f"-{use_count}" if use_count > 1 else "")]
        converted = list_converted_answers(item)
        for answer in question["answers"]:
            assert answer["label"] in converted or answer["value"] in converted, (question["question"], converted)
        assert item.find("{*}modalFeedback[@identifier='general_fb']") is not None
    print(f"Canvas's converter: {len(items)} items, each with its answers and its feedback")


def check_office_files() -> None:
    rows = list(openpyxl.load_workbook(directory / "quiz.kahoot.xlsx").active.iter_rows(min_row=9, values_only=True))
    answers = {question["question"]: question["answers"][0]["label"] for question in questions}
    assert rows and all(row[1 + row[7]] == answers[row[1]] for row in rows)
    text = "\n".join(paragraph.text for paragraph in docx.Document(directory / "quiz.docx").paragraphs)
    assert all(question["question"].split("\n")[0] in text for question in questions)
    print(f"openpyxl: {len(rows)} Kahoot rows with the right key; python-docx: {len(questions)} questions")


check_anki()
check_schemas()
check_canvas()
check_office_files()
