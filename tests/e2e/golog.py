"""Small logs in the shape of go test -json, for tests that need particular results."""
import json


def event(action, package="pkg", **fields):
    return json.dumps({"Action": action, "Package": package, **fields}) + "\n"


def result(name, action="pass", output="", package="pkg", seconds=0, inside=""):
    """One test. `inside` holds the events of its subtests."""
    lines = output.splitlines(keepends=True) if "\r" not in output else [output]
    end = f"--- {action.upper()}: {name} ({seconds:.2f}s)\n"
    return (
        started(name, package)
        + "".join(event("output", package, Test=name, Output=line) for line in lines)
        + inside
        + event("output", package, Test=name, Output=end)
        + event(action, package, Test=name, Elapsed=seconds)
    )


def started(name, package="pkg"):
    frame = event("output", package, Test=name, Output=f"=== RUN   {name}\n")
    return event("run", package, Test=name) + frame


def suite(*results, package="pkg", failed=False):
    """A package, which fails if one of its tests does."""
    body = "".join(results)
    failed = failed or '"Action": "fail"' in body
    end = event("fail" if failed else "pass", package, Elapsed=1)
    return event("start", package) + body + end
