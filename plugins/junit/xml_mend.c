/* Smuggles control characters past libxml2, and disarms declarations. */
#include "xml_mend.h"

#include <libxml/chvalid.h>
#include <stdlib.h>

/* Control character N travels as U+FDD0 + N: Unicode keeps those 32 for a program's inner use. */
#define STAND_IN_LEAD "\xEF\xB7"
enum { STAND_IN_TAIL = 0x90, CONTROL_COUNT = 0x20 };
/* Longer than anything that is rewritten, so that none is cut in two. */
enum { LOOKAHEAD = 16 };

static const struct token {
    xml_section within, next;
    const char *text, *replacement;
} tokens[] = {
    {XML_IN_MARKUP, XML_IN_CDATA, "<![CDATA[", "<![CDATA["},
    {XML_IN_CDATA, XML_IN_MARKUP, "]]>", "]]>"},
    {XML_IN_MARKUP, XML_IN_COMMENT, "<!--", "<!--"},
    {XML_IN_COMMENT, XML_IN_MARKUP, "-->", "-->"},
    /* As an ordinary instruction, a declaration may follow blank lines or another document. */
    {XML_IN_MARKUP, XML_IN_MARKUP, "<?xml", "<?_xml"},
    {XML_IN_MARKUP, XML_IN_MARKUP, "<!DOCTYPE", "<?" XML_DOCTYPE_TARGET "?>"},
};

/* Whether the two bytes at `at` may start something to rewrite. Without branches, so that the
 * compiler can test a whole block at once. */
static unsigned char is_suspect(const unsigned char *at) {
    unsigned char first = at[0], second = at[1];
    return ((first < CONTROL_COUNT) & (first != '\n') & (first != '\t')) |
           ((first == '<') & ((second == '!') | (second == '?'))) |
           ((first == second) & ((first == ']') | (first == '-'))) |
           ((first == '&') & (second == '#')) | ((first == 0xEF) & (second == 0xBF));
}

/* The first suspect position from `at` on, or `end`. The byte at `end` must be readable. */
static size_t find_suspect(const unsigned char *bytes, size_t at, size_t end) {
    enum { BLOCK = 32 };
    for (; at + BLOCK <= end; at += BLOCK) {
        unsigned char any = 0;
        for (size_t i = 0; i < BLOCK; i++)
            any |= is_suspect(bytes + at + i);
        if (any)
            break;
    }
    while (at < end && !is_suspect(bytes + at))
        at++;
    return at;
}

static void append_forbidden(tc_buf *mended, unsigned long code) {
    if (code < CONTROL_COUNT)
        tc_buf_printf(mended, STAND_IN_LEAD "%c", (int)(STAND_IN_TAIL + code));
    else
        tc_buf_append(mended, TC_STR("\uFFFD"));
}

/* The size of the reference at `text`, such as "&#27;", if XML forbids its character; else 0. */
static size_t forbidden_reference(tc_str text, unsigned long *code) {
    char digits[LOOKAHEAD] = {0}, *end;
    bool hex = tc_str_starts(text, TC_STR("&#x"));
    size_t lead = hex ? 3 : 2;
    tc_str number = tc_str_head(tc_str_skip(text, lead), LOOKAHEAD - lead);
    memcpy(digits, number.ptr, number.len);
    *code = strtoul(digits, &end, hex ? 16 : 10);
    return end > digits && *end == ';' && !xmlIsCharQ(*code) ? lead + (size_t)(end - digits) + 1
                                                             : 0;
}

/* Mends what starts `text`, and returns its size. */
static size_t mend_one(xml_section *section, tc_str text, tc_buf *mended) {
    unsigned long code = (unsigned char)*text.ptr;
    size_t size = 0;
    if (tc_str_starts(text, TC_STR("\r\n")))
        return 1; /* libxml2 would keep the CR within CDATA */
    if (code < CONTROL_COUNT && !xmlIsChar_ch(code))
        size = 1;
    else if (tc_str_starts(text, TC_STR("\xEF\xBF\xBE")) ||
             tc_str_starts(text, TC_STR("\xEF\xBF\xBF")))
        size = 3;
    else if (code == '&' && *section == XML_IN_MARKUP)
        size = forbidden_reference(text, &code);
    if (size) {
        append_forbidden(mended, code);
        return size;
    }
    for (const struct token *each = tokens; each < tokens + sizeof tokens / sizeof *each; each++) {
        if (each->within == *section && tc_str_starts(text, tc_str_from(each->text))) {
            *section = each->next;
            tc_buf_append(mended, tc_str_from(each->replacement));
            return strlen(each->text);
        }
    }
    tc_buf_append(mended, tc_str_head(text, 1));
    return 1;
}

size_t xml_mend(xml_section *section, tc_str text, bool last, tc_buf *mended) {
    const unsigned char *bytes = (const unsigned char *)text.ptr;
    size_t held = last ? 0 : LOOKAHEAD;
    size_t end = text.len > held ? tc_str_clip(text, text.len - held).len : 0;
    size_t done = 0;
    /* libxml2 keeps a CDATA section in memory until it ends, so each piece gets its own. */
    if (*section == XML_IN_CDATA)
        tc_buf_append(mended, TC_STR("<![CDATA["));
    while (done < end) {
        size_t at = find_suspect(bytes, done, last ? end - 1 : end);
        tc_buf_append(mended, tc_str_make(text.ptr + done, at - done));
        done = at < end ? at + mend_one(section, tc_str_skip(text, at), mended) : at;
    }
    if (*section == XML_IN_CDATA)
        tc_buf_append(mended, TC_STR("]]>"));
    return done;
}

tc_str xml_unmend(tc_str text, tc_buf *room) {
    if (!text.len || !memchr(text.ptr, *STAND_IN_LEAD, text.len))
        return text;
    tc_str before;
    room->len = 0;
    while (tc_str_cut(text, TC_STR(STAND_IN_LEAD), &before, &text) && text.len) {
        char control = (char)((unsigned char)*text.ptr - STAND_IN_TAIL);
        bool stands_in = (unsigned char)control < CONTROL_COUNT;
        tc_buf_append(room, before);
        tc_buf_append(room, stands_in ? tc_str_make(&control, 1) : TC_STR(STAND_IN_LEAD));
        text = tc_str_skip(text, stands_in);
    }
    tc_buf_append(room, before);
    return tc_buf_str(room);
}
