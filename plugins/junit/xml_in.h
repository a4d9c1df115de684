/* libxml2's streaming parser, for XML as test tools write it. It expands no entity and opens no
 * file. A fault in the XML fails the source, and nothing is reported after it. */
#ifndef JUNIT_XML_IN_H
#define JUNIT_XML_IN_H

#include "xml_encoding.h"
#include "xml_mend.h"

#include <libxml/parser.h>
#include <testconv/reader.h>

/* Levels of elements: room for the deepest suites and the case in them. */
#define XML_DEPTH_LIMIT (TC_DEPTH_LIMIT + 8)

/* Each gets the `context`. Strings last for the call. */
typedef struct xml_handlers {
    void (*start)(void *context, const char *name);
    void (*end)(void *context);
    void (*text)(void *context, tc_str text);
    void (*comment)(void *context, tc_str text);
} xml_handlers;

/* Set the first three fields, and leave the rest zero. */
typedef struct xml_in {
    tc_source *source;
    const xml_handlers *handlers;
    void *context;

    size_t depth; /* in `start` and `end`, that of the element: 1 for a root */
    bool failed;

    xmlParserCtxt *parser;
    xml_encoding encoding;
    xml_section section;
    tc_buf bytes, text, mended, valid; /* one batch, at each stage */
    size_t unparsed;                   /* bytes pushed since the parser last moved on */
    bool begun, warned, wrapped, ending;
    const xmlChar **attributes;
    int attribute_count;
    tc_arena values;
    tc_buf room;
} xml_in;

/* Without the white space and byte-order mark that may come before a document. */
tc_str xml_skip_blanks(tc_str text);
/* From the first "<" that starts a line: without what a runner printed before its report. */
tc_str xml_skip_chatter(tc_str text);

void xml_in_feed(xml_in *in, tc_str bytes);
void xml_in_finish(xml_in *in);
void xml_in_free(xml_in *in);

/* For `start`, and valid until it returns. Empty if absent. */
tc_str xml_in_attribute(xml_in *in, const char *name);
/* For the handlers: fails the source at the current line, saying "<element> problem". */
void xml_in_refuse(xml_in *in, const char *element, const char *problem);

#endif
