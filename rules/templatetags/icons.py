"""Icons, from Lucide."""

from django import template
from django.utils.safestring import SafeString

from rules.faces.icons import source
from rules.memo import memoized

register = template.Library()


@register.simple_tag
@memoized(64)
def icon(name: str) -> SafeString:
    """An icon that screen readers skip: its button or its label has the name."""
    inline = source(name).replace(' xmlns="http://www.w3.org/2000/svg"', "")
    return SafeString(inline.replace(" >", ' aria-hidden="true" class="icon">', 1))
