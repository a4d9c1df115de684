<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shop" tests="6" failures="1" errors="1" time="1,234.5">
  <properties><property name="commit" value="3f2a"/></properties>
  <testsuite name="cart" tests="5" time="0.25" timestamp="2026-03-01T10:00:00" hostname="ci">
    <properties><property name="coverage" value="66.7%"/></properties>
    <testcase classname="Cart" name="adds &amp; removes" time="0.01" file="cart.py" line="9">
      <properties><property name="owner">café</property></properties>
      <system-out><![CDATA[<blink> ]]></system-out>
    </testcase>
    <testcase classname="Cart" name="total">
      <failure message="got 90&#10;want 81" type="AssertionError">at cart.py:12</failure>
      <rerunFailure message="again" type="E"><stackTrace>at cart.py:12</stackTrace></rerunFailure>
      <system-err>&#27;[31mred&#27;[0m</system-err>
    </testcase>
    <testcase name="flaky"><flakyError message="once"><system-out>first</system-out></flakyError></testcase>
    <testcase name="later" status="notrun"><skipped message="not today"/></testcase>
    <testsuite name="inner"><testcase name="deep"><error>boom</error></testcase></testsuite>
    <!-- a comment -->
    <system-out>bye</system-out>
  </testsuite>
  <testsuite name="setup" errors="1"><error message="no database"/></testsuite>
</testsuites>
