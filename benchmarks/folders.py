"""Any folder of Markdown, copied into a site for chalkup and one for Hugo.

Both typeset every formula and highlight every listing, and both go on past a formula that KaTeX
refuses. Hugo's copy is respelt only where it would otherwise skip work or stop.
"""

import re
import shutil
from pathlib import Path

from courses import HUGO, write

# Pandoc's ```{.python .input}, which Hugo would leave plain.
PANDOC_FENCE = re.compile(r"^([ >]*(?:```+|~~~+)) *\{ *\.([\w#+-]+).*\} *$", re.MULTILINE)
SHORTCODE = re.compile(r"\{\{(?=[<%])")

FORGIVING = {
    "hugo.toml": HUGO["hugo.toml"]
    + """
markup.goldmark.renderer.unsafe = true
markup.highlight.noClasses = false
""",
    "layouts/_markup/render-passthrough.html": """
{{- $options := dict "displayMode" (eq .Type "block") "output" "htmlAndMathml" "strict" "ignore" }}
{{- with try (transform.ToMath .Inner $options) }}{{ or .Value "refused" }}{{ end -}}
""",
}


def copy_folder(source: Path, folder: Path) -> Path:
    """Writes `folder/chalkup` and `folder/hugo` from a site, or from its content alone."""
    content = source / "content" if (source / "content").is_dir() else source
    files = [path for path in content.rglob("*") if path.is_file()]
    write(folder / "hugo", HUGO | FORGIVING)
    for path in files:
        for tool in ("chalkup", "hugo"):
            copy = folder / tool / "content" / path.relative_to(content)
            copy.parent.mkdir(parents=True, exist_ok=True)
            if tool == "hugo" and path.suffix == ".md":
                name = "_index.md" if path.name == "index.md" else path.name
                copy.with_name(name).write_text(for_hugo(path.read_text("utf-8")), "utf-8")
            else:
                shutil.copyfile(path, copy)
    return folder


def for_hugo(text: str) -> str:
    return SHORTCODE.sub("{{ ", PANDOC_FENCE.sub(r"\1\2", text))


def work_done(output: Path) -> tuple[int, int]:
    """How many formulas and listings a built site holds, to show that two tools did the same."""
    pages = [page.read_text("utf-8") for page in output.rglob("*.html")]
    formulas = sum(page.count('<span class="katex">') for page in pages)
    return formulas, sum(page.count('<code class="language-') for page in pages)
