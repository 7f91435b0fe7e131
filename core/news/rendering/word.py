"""A report as a Word document: headline, text, chart and notes, each in a named style."""

import io

from core.io.word_documents import WordStyle, document_bytes, new_document, xml_text
from core.news.rendering.charts import description
from core.news.rendering.pictures import chart_png
from core.news.report import Report

_STYLES = (
    WordStyle("Normal", font="Georgia", size=11, after=8),
    WordStyle("Heading 1", font="Arial", size=18, colour="000000", before=0, after=12),
    WordStyle("Note", font="Arial", size=9, after=3),
)


def word_document(report: Report) -> bytes:
    from docx.shared import Mm

    document = new_document("report", report.headline.text, language="en-GB", styles=_STYLES)
    document.add_heading(xml_text(report.headline.text))
    for paragraph in report.prose:
        document.add_paragraph(xml_text(paragraph))
    document.add_picture(io.BytesIO(chart_png(report.chart)), width=Mm(145))
    document.element.xpath("//wp:docPr")[0].set("descr", xml_text(description(report.chart)))
    for line in report.footer:
        document.add_paragraph(xml_text(line), "Note")
    return document_bytes(document)
