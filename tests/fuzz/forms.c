/* The form of each kind of report. */
#include "forms.h"

#include <iconv.h>
#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <stdlib.h>
#include <yajl/yajl_parse.h>

static bool is_utf8(tc_str text) {
    iconv_t converter = iconv_open("UTF-16", "UTF-8");
    size_t room = 2 * text.len + 2;
    char *wide = malloc(room), *out = wide, *in = (char *)text.ptr;
    bool valid = !text.len || iconv(converter, &in, &text.len, &out, &room) == 0;
    free(wide);
    iconv_close(converter);
    return valid;
}

static bool holds(tc_str text, const char *part) {
    return tc_str_cut(text, tc_str_from(part), NULL, NULL);
}

const char *form_of_text(tc_str report, const tc_totals *totals) {
    if (!is_utf8(report))
        return "it is not UTF-8";
    for (size_t at = 0; at < report.len; at++)
        if ((unsigned char)report.ptr[at] < ' ' &&
            (!report.ptr[at] || !strchr("\t\n\r", report.ptr[at])))
            return "it holds a control character";
    return report.len && !tc_str_ends(report, TC_STR("\n")) ? "its last line has no end" : NULL;
}

static bool xml_counts(xmlDoc *document, const char *path, uint64_t expected) {
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathObject *found = xmlXPathEval(BAD_CAST path, context);
    bool equal = (uint64_t)found->floatval == expected;
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    return equal;
}

const char *form_of_junit(tc_str report, const tc_totals *totals) {
    xmlDoc *document = xmlReadMemory(report.ptr, (int)report.len, NULL, NULL, XML_PARSE_NONET);
    if (!document)
        return "it is not XML";
    bool agrees = xml_counts(document, "count(/*/testsuite/testcase)", totals->cases) &&
                  xml_counts(document, "sum(/*/testsuite/@tests)", totals->cases) &&
                  xml_counts(document, "count(/*/*/testcase/failure[@message])", totals->failed) &&
                  xml_counts(document, "count(/*/*/testcase/error[@message])", totals->errors);
    xmlFreeDoc(document);
    return agrees ? form_of_text(report, totals) : "its elements do not match the totals";
}

const char *form_of_json(tc_str report, const tc_totals *totals) {
    yajl_handle parser = yajl_alloc(NULL, NULL, NULL);
    yajl_config(parser, yajl_allow_multiple_values, 1);
    bool valid = yajl_parse(parser, BAD_CAST report.ptr, report.len) == yajl_status_ok &&
                 yajl_complete_parse(parser) == yajl_status_ok;
    yajl_free(parser);
    return valid ? form_of_text(report, totals) : "it is not JSON";
}

const char *form_of_csv(tc_str report, const tc_totals *totals) {
    size_t commas = 0, heading_commas = 0;
    bool quoted = false;
    for (size_t at = 0, rows = 0; at < report.len; at++) {
        quoted ^= report.ptr[at] == '"';
        commas += !quoted && report.ptr[at] == ',';
        if (quoted || report.ptr[at] != '\n')
            continue;
        heading_commas = rows++ ? heading_commas : commas;
        if (commas != rows * heading_commas)
            return "its rows differ in length";
    }
    return quoted ? "a quote is left open" : form_of_text(report, totals);
}

/* The corpus and the dictionary have this tag, which no page of ours uses. */
const char *form_of_page(tc_str report, const tc_totals *totals) {
    return holds(report, "<blink") ? "a test's text became markup" : form_of_text(report, totals);
}

const char *form_of_annotations(tc_str report, const tc_totals *totals) {
    if (tc_totals_are_red(totals) && !holds(report, "::error "))
        return "a red run has no error";
    for (tc_str rest = report, line; tc_str_cut(rest, TC_STR("\n"), &line, &rest);)
        if (!tc_str_starts(line, TC_STR("::")) || holds(line, "\r"))
            return "a test's text left its command";
    return form_of_text(report, totals);
}
