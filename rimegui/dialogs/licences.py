"""The licences of the libraries that the application is built on."""

import re
from importlib import metadata
from importlib.resources import files


def _dependencies(name: str, found: dict[str, metadata.Distribution]) -> None:
    try:
        distribution = metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return  # It is for another platform.
    if found.setdefault(distribution.name.lower(), distribution) is distribution:
        for requirement in distribution.requires or []:
            if "extra ==" not in requirement:
                _dependencies(re.split(r"[^\w.-]", requirement)[0], found)


def licence_texts() -> str:
    """An installer has no packages to ask, so its build saves what this returns."""
    saved = files("resources") / "licences.txt"
    if saved.is_file():
        return saved.read_text("utf-8")
    found: dict[str, metadata.Distribution] = {}
    _dependencies("rimecluster", found)
    summary, texts = [], []
    for _, package in sorted(found.items()):
        stated = (package.metadata.get_all("License-Expression") or package.metadata.get_all("License") or [""])[
            0
        ].partition("\n")[0][:80]
        summary.append(f"{package.name} {package.version}  {stated}")
        for file in package.files or []:
            if ".dist-info" in file.parts[0] and re.search(r"licen[cs]e|copying|notice", str(file), re.IGNORECASE):
                texts.append(f"===== {package.name}: {file.name} =====\n{file.read_binary().decode(errors='replace')}")
    return "\n".join(summary) + "\n\n" + "\n\n".join(texts)
