"""The C++ in the README and in docs/."""

import re

from consumer import ROOT


def manual_as_source(*, with_mpi: bool) -> str:
    """One source, in which each block of code is a function."""
    text = "".join(page.read_text() for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))))
    blocks = re.findall(r"^```cpp\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    blocks = [block for block in blocks if with_mpi or "impel::mpi" not in block]
    assert len(blocks) > 5
    parts = (block if "int main" in block else f"void part_{i}() {{\n{block}}}\n" for i, block in enumerate(blocks))
    return "#include <impel/impel.hpp>\n" + "".join(parts)
