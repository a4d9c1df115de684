<?xml version="1.0" encoding="ISO-8859-1"?>
<testsuite name="café"><testcase name="a"/></testsuite>
<testsuite><testcase name="a"/></testsuite>
