"""Reads reports and model-only files as a curious colleague would: with no code of ours, and with a calculator."""

import io
import json
import re
import zipfile

import numpy as np
import openpyxl

_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?")


def numbers_in(text):
    return [float(found.replace(",", "")) for found in _NUMBER.findall(text)]


def recovered(secrets, guesses, within=1e-4):
    """The secrets that one of the guesses hits, to within this share."""
    guesses = np.array(list(guesses), float)
    return [secret for secret in secrets if (np.abs(guesses - secret) <= within * abs(secret)).any()]


class Workbook:
    """A report as a workbook, which has its figures unrounded."""

    def __init__(self, path):
        book = openpyxl.load_workbook(path)
        self.sheets = {sheet.title: [list(row) for row in sheet.values] for sheet in book}
        cells = [cell for rows in self.sheets.values() for row in rows for cell in row if cell is not None]
        self.text = "\n".join(map(str, cells))

    def line(self, sheet, column):
        return next(row for row in self.sheets[sheet] if row[0] == column)

    def by_subtraction(self, column, counts):
        """The mean of the values that are not shown, for somebody who knows how many values each cluster has."""
        *means, overall = self.line("Profiles", column)[2:]
        shown = [(mean, count) for mean, count in zip(means, counts, strict=True) if not isinstance(mean, str)]
        hidden = sum(counts) - sum(count for _, count in shown)
        shown_total = sum(mean * count for mean, count in shown)
        overall_figures = [overall, *numbers_in(self.line("Columns", column)[2])]
        figures = [figure for figure in overall_figures if not isinstance(figure, str)]
        return [(figure * sum(counts) - shown_total) / hidden for figure in figures] if hidden else []


class ModelFile:
    """As docs/project-format.md describes it."""

    def __init__(self, path):
        with zipfile.ZipFile(path) as archive:
            self.entries = archive.namelist()
            self.text = json.dumps(json.loads(archive.read("project.json")), ensure_ascii=False)
            self.model = json.loads(self.text)["model"]
            arrays = self.model["assigner"]["arrays"]
            self.arrays = {name: np.load(io.BytesIO(archive.read(entry))) for name, entry in arrays.items()}
        self.features = {feature["name"]: feature for feature in self.model["features"]}
        self.sizes = np.array([cluster["size"] for cluster in self.model["clusters"]])

    def centres(self, column):
        """In the column's own units, by cluster."""
        place = 0
        for feature in self.features.values():
            if feature["name"] == column:
                break
            place += len(feature.get("levels", [None]))
        prepared = self.arrays["centres"][np.argsort(self.arrays["clusters"]), place]
        values = prepared / feature["factor"] * feature["spread"] + feature["centre"]
        return np.expm1(values) * feature["log_unit"] if feature["log_unit"] else values

    def guesses(self):
        """Every number in the file, and what its scales and centres come to in the table's units."""
        guesses = numbers_in(self.text.replace(", ", " "))
        for name, feature in self.features.items():
            if feature["type"] == "amount":
                centre = feature["centre"]
                unit = feature["spread"] / feature["factor"]
                guesses += [unit, centre + unit, centre + 2 * unit, *self.centres(name)]
        return guesses
