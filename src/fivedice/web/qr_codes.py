"""A link with its QR code."""

from pydantic import BaseModel, Field


class LinkView(BaseModel):
    link: str
    qr: list[str] = Field(description="The link's QR code, as rows of 0 and 1.")
    qr_svg: str = Field(description="The same code as a picture.")


def with_qr_code(link: str) -> LinkView:
    import segno  # A phone fetches it after what keeping score needs.

    # Trying all eight masks takes most of the time, and a link's letters are as good as random.
    code = segno.make_qr(link, mask=2)
    rows = ["".join(map(str, row)) for row in code.matrix]
    return LinkView(link=link, qr=rows, qr_svg=code.svg_inline(omitsize=True, svgclass="qr"))
