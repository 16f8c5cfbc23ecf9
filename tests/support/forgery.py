import shutil
from dataclasses import replace

from proofs.checker import folder
from proofs.checker.pages import pages
from verify.cli.files import write_certificate

SOURCE = "strategy.py.txt"


def forge(path, files=(), **fields):
    """Change a certificate, and then make good every hash, the statement and the page."""
    manifest, contents = folder.read(path)
    manifest = replace(manifest, **fields)
    listed = {name: "" for name in contents if dict(files).get(name, b"") is not None}
    contents.pop("argument.md", None)
    contents |= pages(replace(manifest, files=listed))
    for name, change in dict(files).items():
        contents[name] = change(contents[name]) if callable(change) else change
    contents = {name: data for name, data in contents.items() if data is not None}
    manifest = replace(manifest, files={name: folder.sha256(data) for name, data in contents.items()})
    shutil.rmtree(path)
    write_certificate(path, contents | {"manifest.json": manifest.dump()})
