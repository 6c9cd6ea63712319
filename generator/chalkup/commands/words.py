import json
from argparse import Namespace

from chalkup.commands.reporting import conclude
from chalkup.commands.requests import request_from
from chalkup.pipeline.build import check_usage, theme_for
from chalkup.site.settings import read_settings
from chalkup.site.theme import theme_names
from chalkup.source.faults import Fault, Report, WrongUsage
from chalkup.source.files import SiteFiles
from chalkup.source.names import language_code


def run(arguments: Namespace) -> int:
    check_usage(request := request_from(arguments))
    language = _code(arguments.language)
    files, report = SiteFiles(request.site), Report()
    settings = read_settings(files, theme_names(files.root), report)
    theme = theme_for(request, settings, files, report)
    if any(found.severity == "error" for found in report.found):
        return conclude(report.diagnostics(), "The words cannot be listed", request.site)
    phrases = settings.directive_words() | theme.words.in_language(language).phrases
    for key, phrase in phrases.items():
        print(f"{key} = {json.dumps(phrase, ensure_ascii=False)}")
    return 0


def _code(typed: str) -> str:
    try:
        return typed and language_code(typed)
    except Fault as fault:
        raise WrongUsage(fault.message, fault.hint) from None
