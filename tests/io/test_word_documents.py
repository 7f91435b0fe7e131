import io

import docx
import pytest

from core.errors import KinwordError
from core.io.word_documents import WordStyle, document_bytes, new_document, word_output, xml_text


def test_a_document_has_its_styles_and_any_text():
    styles = [WordStyle("Entry", hanging=9), WordStyle("Form", character=True, italic=True)]
    document = new_document("dictionary", "T\x00" * 200, language="se", styles=styles)
    document.add_paragraph(style="Entry").add_run(xml_text("<b>\x0b&\ud800ǩ"), "Form")

    (read,) = docx.Document(io.BytesIO(document_bytes(document))).paragraphs

    assert read.text == "<b> & ǩ"
    assert read.style.paragraph_format.first_line_indent.pt == -9
    assert read.runs[0].style.font.italic


def test_only_an_unedited_document_of_the_same_kind_is_replaced(tmp_path):
    document = new_document("dictionary", "Title", language="en")
    (own := tmp_path / "own.docx").write_bytes(document_bytes(document))
    document.core_properties.last_modified_by = "Aili"
    (edited := tmp_path / "edited.docx").write_bytes(document_bytes(document))
    (text := tmp_path / "text.docx").write_text("notes")

    word_output("dictionary").refuse_other(own)
    for kind, path in (("draft", own), ("dictionary", edited), ("dictionary", text)):
        with pytest.raises(KinwordError, match="left alone"):
            word_output(kind).refuse_other(path)
