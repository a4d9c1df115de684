/* Recognises a JUnit report by its root element. */
#include "detect.h"

#include "xml_guard.h"
#include "xml_in.h"

enum {
    /* Lines of a runner's banner. Further down, XML is more likely an example in some other file.
     */
    CHATTER_LIMIT = 20,
    /* XML whose root is not in sight may be a red report, and must not be passed over as no log. */
    BID_ROOT_UNSEEN = 1
};

static bool is_banner(tc_str chatter) {
    for (int lines = 0; chatter.len; lines++) {
        if (lines == CHATTER_LIMIT || tc_str_starts(chatter, TC_STR("```")))
            return false;
        tc_str_cut(chatter, TC_STR("\n"), NULL, &chatter);
    }
    return true;
}

static tc_str skip_prolog(tc_str text) {
    for (;; text = xml_skip_blanks(text)) {
        if (tc_str_eat(&text, TC_STR("<!--")))
            tc_str_cut(text, TC_STR("-->"), NULL, &text);
        else if (tc_str_eat(&text, TC_STR("<?")))
            tc_str_cut(text, TC_STR("?>"), NULL, &text);
        else
            return text;
    }
}

/* After chatter, a report may be what a test printed. So a reader that is sure of a later line
 * wins, unless that line lies among the report's cases. */
static int bid_after_chatter(tc_str root, tc_str body) {
    tc_buf end_tag = {0};
    tc_buf_printf(&end_tag, "</%.*s>", TC_ARG(root));
    bool is_open = tc_str_cut(body, TC_STR("testcase"), NULL, NULL) &&
                   !tc_str_cut(body, tc_buf_str(&end_tag), NULL, NULL);
    tc_buf_free(&end_tag);
    return is_open ? TC_BID_WITHIN : TC_BID_MAYBE + 1;
}

static int bid_on_text(tc_str text) {
    tc_str xml = xml_skip_chatter(text);
    tc_str chatter = xml_skip_blanks(tc_str_head(text, text.len - xml.len));
    if (!is_banner(chatter))
        return TC_BID_NO;
    tc_str tag = skip_prolog(xml);
    bool is_xml = tc_str_starts(xml, TC_STR("<?xml")) || tc_str_starts(xml, TC_STR("<!--"));
    if (tag.len && !tc_str_eat(&tag, TC_STR("<!DOCTYPE")) && !tc_str_eat(&tag, TC_STR("<")))
        return TC_BID_NO;
    tag = tc_str_trim(tag);
    size_t size = 0;
    while (size < tag.len && !strchr(" \t\r\n/>[", tag.ptr[size]))
        size++;
    if (size == tag.len)
        return is_xml && !chatter.len ? BID_ROOT_UNSEEN : TC_BID_MORE;
    tc_str root = tc_str_head(tag, size), local;
    if (!tc_str_cut(root, TC_STR(":"), NULL, &local))
        local = root;
    if (!tc_str_equal(local, TC_STR("testsuite")) && !tc_str_equal(local, TC_STR("testsuites")))
        return TC_BID_NO;
    return chatter.len ? bid_after_chatter(root, tag) : TC_BID_SURE;
}

int junit_detect(void *state, tc_str head) {
    xml_encoding encoding = {0};
    tc_buf text = {0};
    xml_guard guard = xml_guard_enter();
    /* A fault of the encoding is for the reader to name. */
    xml_encoding_open(&encoding, head);
    xml_encoding_convert(&encoding, head, &text);
    xml_encoding_close(&encoding);
    xml_guard_leave(guard);
    int bid = bid_on_text(tc_buf_str(&text));
    tc_buf_free(&text);
    return bid;
}
