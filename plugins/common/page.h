/* A self-contained HTML page: its frame, its text and the data that its script unpacks.
 *
 * A plugin that writes a page has web/main.js and web/main.css in its folder, and calls
 * `bundled_page(NAME)` after `bundled_plugin(NAME)`. The build embeds both, with all that they
 * import (see embed.cmake). What pages share is in common/web:
 *
 *     @import "../../common/web/base.css";
 *     import { unpack } from "../../common/web/unpack.js";
 *
 * Write page_begin, plain HTML that reads well with scripts and styles blocked, any page_data, and
 * page_end. tests/e2e/browser.py shows how to test the result. */
#ifndef COMMON_PAGE_H
#define COMMON_PAGE_H

#include <testconv/sink.h>

/* Everything up to and including <body>, with a content policy that allows no request. `red`
 * colours the tab's icon. */
void page_begin(tc_sink *sink, tc_str title, bool red);
/* The script, which runs as a module once the page is parsed, and the closing tags. */
void page_end(tc_sink *sink);

/* Writes text so that it stays text, in an element or in a quoted attribute. */
void page_text(tc_sink *sink, tc_str text);
/* `before` and `after` are markup around the text. Empty text writes nothing at all. */
void page_wrap(tc_sink *sink, const char *before, tc_str text, const char *after);
/* Such as "45,842 tests" or "1 test". An empty `noun` gives the number alone. */
void page_count(tc_sink *sink, uint64_t count, const char *noun);

/* Writes the UTF-8 in `spool`, compressed, as an element that shows nothing. The script gets it
 * back with `await unpack(find("#" + id))`. Memory does not depend on the size. */
void page_data(tc_sink *sink, const char *id, tc_sink *spool);

/* Defined by the file that bundled_page generates. */
extern const tc_str page_style, page_script;

#endif
