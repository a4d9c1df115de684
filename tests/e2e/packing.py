"""Small logs, and archives of them, for the tests of the input layer."""
import io
import tarfile
import zipfile


def log(name, filler=0):
    """A TAP log with one failed test of that name."""
    noise = "".join(f"# {n * 2654435761 % 2**32:x}\n" for n in range(filler))
    return f"TAP version 13\n1..1\nnot ok 1 - {name}\n{noise}".encode()


def tar(*members, format=tarfile.PAX_FORMAT):
    """Each member is (name, bytes), or (name, tarfile's type of link, target)."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=format) as archive:
        for name, *rest in members:
            info, data = tarfile.TarInfo(name), b""
            if len(rest) == 2:
                info.type, info.linkname = rest
            else:
                (data,) = rest
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return packed.getvalue()


def zipped(*members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return packed.getvalue()


def plant(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder
