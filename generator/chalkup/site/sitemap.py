"""`sitemap.xml`."""

from html import escape

from chalkup.site.navigation import SitePage
from chalkup.site.translations import Translations

NAMESPACE = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
FOR_LINKS = ' xmlns:xhtml="http://www.w3.org/1999/xhtml"'


def sitemap(url: str, pages: list[SitePage], translations: Translations) -> str:
    entries, has_links = [], False
    for node in pages:
        links = "".join(
            f'<xhtml:link rel="alternate" hreflang="{version.language}" '
            f'href="{escape(url + version.href)}"/>'
            for version in translations.around(node).alternates
        )
        entries.append(f"<url><loc>{escape(url + node.link.href)}</loc>{links}</url>\n")
        has_links |= bool(links)
    opening = f"<urlset {NAMESPACE}{FOR_LINKS if has_links else ''}>"
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{opening}\n{"".join(entries)}</urlset>\n'
