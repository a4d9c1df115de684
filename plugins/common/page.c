/* The frame and the text of an HTML page. */
#include "page.h"

void page_begin(tc_sink *sink, tc_str title, bool red) {
    tc_sink_printf(
        sink,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta name=\"color-scheme\" content=\"light dark\">\n"
        "<link rel=\"icon\" href=\"data:image/svg+xml,%%3Csvg xmlns='http://www.w3.org/2000/svg' "
        "viewBox='0 0 2 2'%%3E%%3Ccircle cx='1' cy='1' r='1' fill='%%23%s'/%%3E%%3C/svg%%3E\">\n"
        "<title>",
        red ? "e5484d" : "2da562");
    page_text(sink, title);
    tc_sink_puts(sink, "</title>\n<style>\n");
    tc_sink_write(sink, page_style);
    tc_sink_puts(sink, "</style>\n</head>\n<body>\n");
}

void page_end(tc_sink *sink) {
    tc_sink_puts(sink, "<script type=\"module\">\n");
    tc_sink_write(sink, page_script);
    tc_sink_puts(sink, "</script>\n</body>\n</html>\n");
}

void page_text(tc_sink *sink, tc_str text) {
    static const char *const entities[256] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;"};
    size_t written = 0;
    for (size_t i = 0; i < text.len; i++) {
        const char *entity = entities[(unsigned char)text.ptr[i]];
        if (entity) {
            tc_sink_write(sink, tc_str_make(text.ptr + written, i - written));
            tc_sink_puts(sink, entity);
            written = i + 1;
        }
    }
    tc_sink_write(sink, tc_str_skip(text, written));
}

void page_wrap(tc_sink *sink, const char *before, tc_str text, const char *after) {
    if (!text.len)
        return;
    tc_sink_puts(sink, before);
    page_text(sink, text);
    tc_sink_puts(sink, after);
}

static void write_thousands(tc_sink *sink, uint64_t count) {
    if (count >= 1000)
        write_thousands(sink, count / 1000);
    tc_sink_printf(sink, count >= 1000 ? ",%03u" : "%u", (unsigned)(count % 1000));
}

void page_count(tc_sink *sink, uint64_t count, const char *noun) {
    write_thousands(sink, count);
    if (*noun)
        tc_sink_printf(sink, " %s%s", noun, count == 1 ? "" : "s");
}
