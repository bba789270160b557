"""The licences of the libraries that the application is built on."""

import re
from importlib import metadata
from importlib.resources import files

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_END_OF_PACKAGE_NAME = re.compile(r"[^\w.-]")
#: Some packages give their licence's full text where its name belongs.
_LONGEST_LICENCE_NAME = 80


def licence_texts() -> str:
    """An installer has no packages to ask, so its build saves what this returns."""
    saved = files("resources") / "licences.txt"
    if saved.is_file():
        return saved.read_text("utf-8")
    packages = _with_dependencies("rimecluster")
    summary = [f"{package.name} {package.version}  {_licence_name(package)}" for package in packages]
    texts = [text for package in packages for text in _licence_files(package)]
    return "\n".join(summary) + "\n\n" + "\n\n".join(texts)


def _with_dependencies(name: str) -> list[metadata.Distribution]:
    """This package and all that it needs, in alphabetical order."""
    packages: dict[str, metadata.Distribution] = {}
    to_visit = [name]
    while to_visit:
        try:
            package = metadata.distribution(to_visit.pop())
        except metadata.PackageNotFoundError:
            continue  # It is for another platform.
        if package.name.lower() not in packages:
            packages[package.name.lower()] = package
            required = [requirement for requirement in package.requires or [] if "extra ==" not in requirement]
            to_visit += [_END_OF_PACKAGE_NAME.split(requirement)[0] for requirement in required]
    return [packages[key] for key in sorted(packages)]


def _licence_name(package: metadata.Distribution) -> str:
    stated = package.metadata.get_all("License-Expression") or package.metadata.get_all("License")
    if not stated:
        return ""
    first_line, _, _ = stated[0].partition("\n")
    return first_line[:_LONGEST_LICENCE_NAME]


def _licence_files(package: metadata.Distribution) -> list[str]:
    """The text of each, under a heading."""
    return [
        f"===== {package.name}: {file.name} =====\n{file.read_binary().decode(errors='replace')}"
        for file in package.files or []
        if ".dist-info" in file.parts[0] and _LICENCE_FILE.search(str(file))
    ]
