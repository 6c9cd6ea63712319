"""The encodings in which Windows saves text that is not Unicode."""

WESTERN = "windows-1252"
WRITTEN_IN = {  # a language with its script or region comes before the language alone
    "windows-1250": "bs cs hr hu pl ro sk sl sq sr-latn",
    "windows-1251": "be bg kk ky mk mn ru sr tg tt uk",
    "windows-1253": "el",
    "windows-1254": "az tr uz",
    "windows-1255": "he yi",
    "windows-1256": "ar fa ur",
    "windows-1257": "et lt lv",
    "windows-1258": "vi",
    "windows-874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh-hant zh-hk zh-mo zh-tw",
    "gb18030": "zh",
}


def code_page_of(language: str) -> str:
    parts = language.lower().split("-")
    tags = {parts[0], "-".join(parts[:2])}
    return next((page for page, used in WRITTEN_IN.items() if tags & set(used.split())), WESTERN)
