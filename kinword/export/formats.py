"""The formats on offer. This module is light, since `kinword --help` lists them."""

from enum import StrEnum


class ExportFormat(StrEnum):
    HTML = "html"
    DOCX = "docx"
    TSV = "tsv"
    XLSX = "xlsx"
    CLDF = "cldf"
    EDICTOR = "edictor"
    NEXUS = "nexus"
    GIELLA = "giella"
    LIFT = "lift"
    CANDIDATES = "candidates"
