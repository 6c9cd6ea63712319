"""Which way a language is written."""

RIGHT_TO_LEFT = {"ar", "arab", "ckb", "dv", "fa", "he", "hebr", "ps", "sd", "ug", "ur", "yi"}


def direction_of(language: str) -> str:
    first, *rest = language.lower().split("-")
    scripts = [part for part in rest if len(part) == 4]
    return "rtl" if (scripts[0] if scripts else first) in RIGHT_TO_LEFT else "ltr"
