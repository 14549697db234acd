"""Tags for a table's panels."""

import segno
from django import template
from django.utils.safestring import SafeString, mark_safe

from rules.memo import memoized
from tables.rendering import panels

register = template.Library()
register.simple_tag(panels.fragment, name="fragment")
register.simple_tag(panels.fragments, name="fragments")
register.simple_tag(panels.part, name="part")


@register.filter
@memoized(2)  # it takes 10 ms, and its panel is drawn again whenever a seat changes
def qr_code(url: str) -> SafeString:
    code = segno.make(url, error="m", micro=False)
    svg = code.svg_inline(border=3, omitsize=True, light="#fff", svgclass=None, lineclass=None)
    return mark_safe(f'<div class="qr" role="img" aria-label="QR code of the link">{svg}</div>')
