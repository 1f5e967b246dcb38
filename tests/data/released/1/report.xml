<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="starcert book" tests="7" failures="2" errors="0">
<testsuite name="starcert book" tests="7" failures="2" errors="0">
<testcase classname="book.json" name="sound" file="book.json" line="2"></testcase>
<testcase classname="book.json" name="ambiguous" file="book.json" line="3"><failure type="ambiguous" message="it has more than one solution; two differ at D4, G4, D5, G5, C6, F6, C7 and F7"/><system-out>error ambiguous: it has more than one solution; two differ at D4, G4, D5, G5, C6, F6, C7 and F7</system-out></testcase>
<testcase classname="book.json" name="impossible" file="book.json" line="4"><failure type="no-solution" message="it has no solution"/><system-out>error no-solution: it has no solution</system-out></testcase>
<testcase classname="book.json" name="voids and givens" file="book.json" line="5"></testcase>
<testcase classname="book.json" name="10x10-4-2" file="book.json" line="6"></testcase>
<testcase classname="book.json" name="6x6-1-1" file="book.json" line="7"><system-out>warning optional-rule: with distinct lines, the verdict would be none</system-out></testcase>
<testcase classname="book.json" name="8x8-2-1" file="book.json" line="8"><system-out>warning optional-rule: with equal lines allowed, the verdict would be multiple</system-out></testcase>
</testsuite>
</testsuites>
