"""Reads the plain HTML of a report, as a browser without scripts would."""
import re
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape, quoteattr

from harness import run


def plain_body(page):
    """The body as a tree. Only markup that is well nested and escaped gets through the parser."""
    body = page.decode().partition("</head>")[2].partition("<script")[0]
    return ET.fromstring(re.sub(r'(data-case="\d+") open>', r'\1 open="">', body) + "</body>")


def body_of(*args, **options):
    return plain_body(run("-t", "html", *args, **options).stdout)


def text_of(element):
    return "".join(element.itertext())


def groups_of(body):
    """The names of the listed tests, cause by cause."""
    return [[b.text for b in cause.findall("details/summary/b")] for cause in body.iter("article")]


def junit_failures(failures):
    """A JUnit report whose tests t0, t1, ... fail with the given pairs of message and text."""
    cases = "".join(
        f'<testcase name="t{i}"><failure message={quoteattr(message)}>{escape(text)}</failure>'
        "</testcase>"
        for i, (message, text) in enumerate(failures)
    )
    return f'<testsuite name="suite">{cases}</testsuite>'
